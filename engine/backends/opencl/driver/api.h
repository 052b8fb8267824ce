#ifndef SPEEDLAB_OPENCL_API_H
#define SPEEDLAB_OPENCL_API_H

// The host API is that of OpenCL 1.2, which every driver has.
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_ENABLE_EXCEPTIONS
#include <CL/opencl.hpp>

#endif

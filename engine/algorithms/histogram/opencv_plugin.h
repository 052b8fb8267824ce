#pragma once

#include <cstddef>
#include <cstdint>

/// What the OpenCV plug-in offers for histogram.
extern "C" {

/// Of `count` pixels of four bytes. `counts` gets 256 rows of 3.
void speedlabCalcHist(void* pixels, std::size_t count, std::uint32_t* counts);
}

#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace speedlab {

/// An exception whose text is formatted like fmt::format and is fit to show to the user.
class Error : public std::runtime_error {
public:
    template <typename... Args>
    explicit Error(fmt::format_string<Args...> format, Args&&... args)
        : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// A wrong call or an unusable file: the command line exits with 2.
class InputError : public Error {
public:
    using Error::Error;
};

/// An input over the limits. A point that meets one is skipped.
class TooLarge : public InputError {
public:
    using InputError::InputError;
};

/// The device or variant cannot do this job: the point is skipped.
class Unsupported : public Error {
public:
    using Error::Error;
};

class Cancelled : public Error {
public:
    Cancelled() : Error("stopped by the user") {}
};

} // namespace speedlab

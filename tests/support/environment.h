#pragma once

#include <QByteArray>

#include <filesystem>
#include <fstream>
#include <map>
#include <optional>
#include <string>

namespace speedlab {

/// Sets environment variables, which the helpers inherit, for as long as it lives.
class Environment {
public:
    explicit Environment(const std::map<std::string, std::string>& variables) {
        for (const auto& [name, value] : variables) {
            before_[name] =
                qEnvironmentVariableIsSet(name.c_str()) ? std::optional(qgetenv(name.c_str())) : std::nullopt;
            qputenv(name.c_str(), value.c_str());
        }
    }
    Environment(const Environment&) = delete;
    Environment& operator=(const Environment&) = delete;
    ~Environment() {
        for (const auto& [name, value] : before_) {
            value ? qputenv(name.c_str(), *value) : qunsetenv(name.c_str());
        }
    }

private:
    std::map<std::string, std::optional<QByteArray>> before_;
};

/// The library that the system's .icd file of that name holds; empty if there is none.
inline std::string installedDriver(const std::string& icdName) {
    std::string library;
    std::ifstream("/etc/OpenCL/vendors/" + icdName) >> library;
    return library;
}

} // namespace speedlab

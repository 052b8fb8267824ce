#pragma once

#include "core/errors.h"
#include "core/text.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <algorithm>

namespace speedlab {

/// Adds options whose values we convert ourselves, free of the locale and with messages of our own.
class Options {
public:
    using Take = std::function<void(const std::string&)>;

    explicit Options(CLI::App* command) : command_(command) {}

    /// If it is given again, the last one counts.
    CLI::Option* single(const std::string& name, const std::string& form, const std::string& help,
                        const Take& take) {
        return command_->add_option_function<std::string>(name, take, help)->option_text(form)->take_last();
    }

    CLI::Option* text(const std::string& name, const std::string& form, const std::string& help,
                      std::string& target) {
        return single(name, form, help, [&target](const std::string& value) { target = value; });
    }

    CLI::Option* repeatable(const std::string& name, const std::string& form, const std::string& help,
                            const Take& take) {
        const auto takeAll = [take](const std::vector<std::string>& values) {
            std::ranges::for_each(values, take);
        };
        return command_->add_option_function<std::vector<std::string>>(name, takeAll, help + "; repeatable")
            ->option_text(form)
            ->allow_extra_args(false);
    }

    void texts(const std::string& name, const std::string& form, const std::string& help,
               std::vector<std::string>& target) {
        repeatable(name, form, help, [&target](const std::string& value) { target.push_back(value); });
    }

    template <typename Target>
    void seconds(const std::string& name, const std::string& help, Target& target) {
        single(name, "S", help, [name, &target](const std::string& value) {
            target = parseNumber(value).value_or(0);
            if (target <= 0) {
                throw InputError("{} takes a positive number of seconds, not '{}'", name, value);
            }
        });
    }

    /// `names` are in the order of the enumeration.
    template <typename Enum>
    void choice(const std::string& name, const std::vector<std::string>& names, const std::string& help,
                Enum& target) {
        single(name, joined(names, "|"), help, [name, names, &target](const std::string& value) {
            const auto found = std::ranges::find(names, value);
            if (found == names.end()) {
                throw InputError("{} cannot be '{}': choose from {}", name, value, joined(names));
            }
            target = static_cast<Enum>(found - names.begin());
        });
    }

private:
    CLI::App* command_;
};

} // namespace speedlab

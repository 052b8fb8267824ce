#pragma once

#include "core/base/enum_table.h"
#include "core/base/errors.h"
#include "core/base/text.h"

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

    template <typename Enum, std::size_t Count>
    void choice(const std::string& name, const EnumTable<Enum, Count>& table, const std::string& help,
                Enum& target) {
        single(name, joined(table.names(), "|"), help, [name, table, &target](const std::string& value) {
            const std::optional<Enum> found = table.find(value);
            if (!found) {
                throw InputError("{} cannot be '{}': choose from {}", name, value, joined(table.names()));
            }
            target = *found;
        });
    }

private:
    CLI::App* command_;
};

} // namespace speedlab

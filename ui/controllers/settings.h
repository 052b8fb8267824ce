#pragma once

#include <QSettings>

namespace speedlab {

/// What the window remembers, in speedlab/window.ini below the user's configuration folder. The keys stand
/// in a group named after the format's version, so that no release misreads another's.
class Settings : public QSettings {
public:
    Settings() : QSettings(IniFormat, UserScope, "speedlab", "window") { beginGroup("version1"); }
};

} // namespace speedlab

#pragma once

#include <QStringList>

#include <string>

class QUrl;

/// A path as the window holds it. The bytes of a name that is not UTF-8 stand as lone surrogates (PEP 383).
namespace speedlab {

QString pathToQt(const std::string& bytes);
std::string pathFromQt(const QString& path);
QString localPathOf(const QUrl& url);

/// For the file dialogs.
inline const QString picturePatterns = "*.bmp *.png *.jpg *.jpeg *.tif *.tiff *.webp *.pbm *.pgm *.ppm *.pnm";
inline const QString matrixPatterns =
    "*.mtx *.csv *.tsv *.txt *.dat *.npy *.npz *.hb *.rb *.rua *.rsa *.gz *.tgz *.bz2 *.xz *.zst *.zip *.tar";

} // namespace speedlab

# shellcheck shell=bash
# What ./run, tests/run and .ci/run share: the system packages, and the build. All output goes to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

# By their names in Debian and Ubuntu. Those that a release lacks are passed over: before Debian 13, Qt's SVG
# plug-ins come with its library.
product_packages=(
    g++ cmake ninja-build pkgconf
    qt6-base-dev qt6-svg-dev qt6-svg-plugins qt6-image-formats-plugins qt6-qpa-plugins libgl-dev
    libqcustomplot-dev fonts-dejavu-core
    nlohmann-json3-dev libfmt-dev libcli11-dev zlib1g-dev libarchive-dev libmuparser-dev libseccomp-dev
    opencl-clhpp-headers ocl-icd-opencl-dev pocl-opencl-icd oclgrind liboclgrind-dev
    libopenblas-pthread-dev liblapacke-dev libeigen3-dev libopencv-imgproc-dev libhwy-dev libclblast-dev
    python3-dev python3-pyopencl
)
if [[ $HOSTTYPE == x86_64 ]]; then
    product_packages+=(gcc-offload-nvptx)
fi

say() {
    echo "speedlab: $*" >&2
}

has_apt() {
    command -v apt-get >/dev/null && command -v dpkg-query >/dev/null
}

apt_get() {
    local elevate=()
    if ((EUID != 0)); then
        elevate=(sudo)
    fi
    "${elevate[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300 "$@" >&2 </dev/null
}

# Prints the version that apt would install, or nothing.
candidate_of() {
    LC_ALL=C apt-cache policy "$1" | awk '$1 == "Candidate:" && $2 != "(none)" { print $2; exit }'
}

has_package_lists() {
    [[ -n $(apt-cache madison bash) ]]
}

# Ends the script before anything is installed, if the distribution's Qt is too old and no other is named.
require_recent_qt() {
    local version
    version=$(candidate_of qt6-base-dev)
    if [[ -z ${CMAKE_PREFIX_PATH:-} ]] && dpkg --compare-versions "${version:-0}" lt 6.4 && has_package_lists; then
        say "this system is too old: Speedlab needs Qt 6.4, and it offers ${version:-no Qt 6}." \
            "Use Debian 12, Ubuntu 24.04 or later, or name a newer Qt in CMAKE_PREFIX_PATH"
        exit 1
    fi
}

# Installs those of the packages that are missing. One that cannot be had stops neither the others nor the build:
# many are optional.
install_packages() {
    if ! has_apt; then
        if [[ ! -x $root/build/bin/speedlab ]]; then
            say "this system has no apt, so install its equivalents of these Debian packages: $*"
        fi
        return
    fi
    # What the distribution lacks is remembered, so that later runs do not ask for a password to look again.
    local lacking=$root/build/lacking-packages known package missing=() offered=()
    known=$'\n'$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' | sed -n 's/^installed //p')$'\n'
    known+=$(cat "$lacking" 2>/dev/null || true)$'\n'
    for package in "$@"; do
        [[ $known == *$'\n'"$package"$'\n'* ]] || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    apt_get update || say "the package lists could not all be updated"
    require_recent_qt
    for package in "${missing[@]}"; do
        if [[ -n $(candidate_of "$package") ]]; then
            offered+=("$package")
        elif has_package_lists; then
            say "this distribution has no package $package"
            mkdir -p "${lacking%/*}" && echo "$package" >>"$lacking"
        else
            say "without the package lists, $package cannot be installed"
        fi
    done
    ((${#offered[@]} > 0)) || return 0

    say "installing ${offered[*]}"
    if ! apt_get install -y --no-install-recommends "${offered[@]}"; then
        # With a wrong password or without the right to install, each would only fail again.
        apt_get check || { say "that failed, so as root run: apt-get install ${offered[*]}" && return; }
        for package in "${offered[@]}"; do
            apt_get install -y --no-install-recommends "$package" || say "$package could not be installed"
        done
    fi
}

# Prints clang-tidy-22 for clang-tidy, if that is the newest version that apt offers.
newest_package() {
    apt-cache pkgnames "$1-" | grep -E "^$1-[0-9]+$" | sort -V | tail -n 1
}

# Our plug-in for Oclgrind needs the headers of the LLVM that the installed one links to, such as llvm-14-dev.
install_oclgrinds_llvm() {
    local version
    version=$(dpkg-query -W -f '${Depends}\n' 'liboclgrind-[0-9]*' 2>/dev/null |
        sed -n 's/.*libllvm\([0-9]\+\).*/\1/p' | tail -n 1) || true
    if [[ -n $version ]]; then
        install_packages "llvm-$version-dev"
    fi
}

# One for each core, as far as there are 2 GB of memory for each.
compiler_count() {
    awk -v cores="$(nproc)" '$1 == "MemTotal:" { fit = int($2 / 1.8e6); print (fit < 1 ? 1 : fit < cores ? fit : cores) }' \
        /proc/meminfo
}

# build FOLDER TARGET [CMAKE OPTION...], with the product's packages installed first.
build() {
    local folder=$root/$1 target=$2
    shift 2
    install_packages "${product_packages[@]}"
    install_oclgrinds_llvm
    mkdir -p "$folder"
    (
        # Two builds at once in one folder would spoil each other's files.
        flock 9
        if (($# > 0)) || [[ ! -f $folder/build.ninja && ! -f $folder/Makefile ]]; then
            CMAKE_GENERATOR=Ninja cmake -S "$root" -B "$folder" "$@"
        fi
        cmake --build "$folder" --target "$target" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(compiler_count)}" |
            sed -u '/^ninja: no work to do/d; /Re-checking globbed directories/d'
    ) 9>"$folder/.lock" >&2 </dev/null
}

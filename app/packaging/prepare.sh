# shellcheck shell=bash
# What ./run, tests/run and .ci/run share: the system packages, and the build. All output goes to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

# By their names in Debian 12 and Ubuntu 24.04.
product_packages=(
    g++ cmake ninja-build
    qt6-base-dev qt6-svg-dev qt6-qpa-plugins libgl-dev libqcustomplot-dev fonts-dejavu-core
    nlohmann-json3-dev libfmt-dev libcli11-dev zlib1g-dev
    opencl-clhpp-headers ocl-icd-opencl-dev pocl-opencl-icd
    libopenblas-pthread-dev liblapacke-dev libeigen3-dev libopencv-imgproc-dev libclblast-dev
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

# Installs those of the packages that are missing. If it cannot, the build is still tried: many are optional.
install_packages() {
    if ! has_apt; then
        if [[ ! -x $root/build/bin/speedlab ]]; then
            say "this system has no apt, so install its equivalents of these Debian packages: $*"
        fi
        return
    fi
    local installed package missing=()
    installed=$'\n'$(dpkg-query -W -f '${db:Status-Status} ${Package}\n')$'\n'
    for package in "$@"; do
        [[ $installed == *$'\n'"installed $package"$'\n'* ]] || missing+=("$package")
    done
    if ((${#missing[@]} > 0)); then
        say "installing ${missing[*]}"
        apt_get update || say "the package lists could not all be updated"
        apt_get install -y --no-install-recommends "${missing[@]}" ||
            say "that failed, so as root run: apt-get install ${missing[*]}"
    fi
}

# Prints clang-tidy-22 for clang-tidy, if that is the newest version that apt offers.
newest_package() {
    apt-cache pkgnames "$1-" | grep -E "^$1-[0-9]+$" | sort -V | tail -n 1
}

# build FOLDER TARGET [CMAKE OPTION...], with the product's packages installed first.
build() {
    local folder=$root/$1 target=$2
    shift 2
    install_packages "${product_packages[@]}"
    mkdir -p "$folder"
    (
        # Two builds at once in one folder would spoil each other's files.
        flock 9
        if (($# > 0)) || [[ ! -f $folder/build.ninja && ! -f $folder/Makefile ]]; then
            CMAKE_GENERATOR=Ninja cmake -S "$root" -B "$folder" "$@"
        fi
        cmake --build "$folder" --target "$target" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" |
            sed -u '/^ninja: no work to do/d; /Re-checking globbed directories/d'
    ) 9>"$folder/.lock" >&2 </dev/null
}

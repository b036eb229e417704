# Sourced by the other scripts: the Debian packages that they need, and how they build.
root=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/..")

build_packages=(
    g++ cmake ninja-build pkg-config
    libglm-dev libqhull-dev libtbb-dev libhwy-dev libfmt-dev libexpected-dev
    nlohmann-json3-dev libcli11-dev libassimp-dev libtinyxml2-dev
    libglfw3-dev libimgui-dev libfreetype-dev libfontconfig-dev libstb-dev libpng-dev python3-glad libgl1-mesa-dri
    fonts-inter fonts-jetbrains-mono fonts-font-awesome
    libbullet-dev libbullet-extras-dev libfcl-dev
)
test_packages=(catch2 python3-jsonschema xvfb xauth xdotool)
packaging_packages=(dpkg-dev file desktop-file-utils git)
lint_packages=(clang-format clang-tidy python3)
clang_packages=(clang libclang-rt-dev)

# Installs those of the named packages that are missing. Without dpkg, CMake will name whatever it cannot find.
install_missing() {
    command -v dpkg-query >/dev/null || return 0
    local installed package missing=() as_root=()
    installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
    for package; do
        grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0

    if [ "$(id -u)" -eq 0 ]; then
        echo "Installing missing packages with apt-get: ${missing[*]}" >&2
    elif command -v sudo >/dev/null; then
        echo "Installing missing packages with sudo apt-get, which may ask for your password: ${missing[*]}" >&2
        as_root=(sudo)
    else
        echo "Packages are missing, and there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
        return 1
    fi
    # One unreachable source need not stop the installation. Standard input belongs to the program, not to apt.
    "${as_root[@]}" apt-get update -qq >&2 </dev/null || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" \
        >&2 </dev/null
}

# build_preset PRESET [TARGET...]. All its output goes to standard error, and there is none when nothing has changed.
build_preset() (
    local preset=$1
    shift
    cd "$root"
    mkdir -p "build/$preset"
    exec >&2 </dev/null 9>"build/$preset/lock"
    flock 9
    [ -f "build/$preset/build.ninja" ] || cmake --preset "$preset"
    ninja -C "build/$preset" -j "$(nproc)" "$@" |
        sed -u -e '/^ninja: \(Entering\|no work\)/d' -e '/Re-checking globbed directories/d'
)

#!/usr/bin/env bash
# Unpacks what scripts/package makes, outside the checkout, and uses it. Then builds examples/use_engine both ways.
set -euo pipefail
source "$(dirname "$(readlink -f "$0")")/../scripts/packages.sh"
"$root/scripts/package"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

expect() { grep -qF -- "$1" <<<"$2" || { echo "Expected \"$1\" in: $2" >&2; exit 1; }; }

packages=$root/build/release/package
mkdir tarball
tar -xf "$packages"/*.tar.gz -C tarball --strip-components=1
dpkg-deb --extract "$packages"/*.deb deb
depends=$(dpkg-deb --field "$packages"/*.deb Depends)
for package in libglfw3 libassimp libtbb libqhull libbullet-extras libfcl libgl1 fonts-inter; do
    expect $package "$depends"
done

for prefix in "$work/tarball" "$work/deb/usr"; do
    program=$prefix/bin/narrowscope
    desktop-file-validate "$prefix/share/applications/narrowscope.desktop"
    test -s "$prefix/share/icons/hicolor/scalable/apps/narrowscope.svg"
    expect "$prefix/share/narrowscope/assets/lessons/05-gjk.json" "$("$program" lessons --json)"
    expect "Bullet's second opinion: on" "$("$program" --help)"
    expect "FCL's second opinion: on" "$("$program" --help)"
    "$program" lessons 05-gjk --check
    xvfb-run --auto-servernum "$program" screenshot "$prefix/share/narrowscope/assets/scenes/robot_arm.json" -o window.png
done

build_example() {
    cmake -S "$root/examples/use_engine" -B "$1" -G Ninja "${@:2}" >/dev/null
    cmake --build "$1" | tail -n 1
    expect "1.250 m apart resting at 0.50 m on 4 contacts hit after 4.00 m" "$("$1/use_engine" | tr '\n' ' ')"
    if ldd "$1/use_engine" | grep -E 'libGL|glfw|imgui|Bullet|fcl'; then exit 1; fi
}
build_example installed -DCMAKE_PREFIX_PATH="$work/tarball"

# A repository of the files as they are now, whether or not they are committed.
git init --quiet --initial-branch=main source
cp -r "$root"/{CMakeLists.txt,cmake,engine,library} source
git -C source add .
git -C source -c user.name=Narrowscope -c user.email= commit --quiet --message="The engine"
build_example fetched -DNARROWSCOPE_GIT_URL="file://$work/source" -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG=-O0

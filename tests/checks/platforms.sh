# The pinned scene gives its checksum with each compiler and on aarch64.
need clang gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user "${TEST_PACKAGES[@]}"
for compiler in gcc clang; do
  for level in O0 O3; do
    build "build/$compiler-$level" gridpath_module -DCMAKE_C_COMPILER=$compiler -DCMAKE_BUILD_TYPE=None \
      -DCMAKE_C_FLAGS="-$level -Werror"
    with_module "build/$compiler-$level" lua5.4 tests/pinned_scene.lua
  done
done

# Debian's own Lua and zlib for aarch64, unpacked into the build folder and not installed.
arm=$PWD/build/aarch64/root
if [[ ! -x $arm/usr/bin/lua5.4 ]]; then
  mkdir -p "$arm/lists/partial"
  for_arm=(-o APT::Architecture=arm64 -o APT::Architectures=arm64 -o "Dir::State::Lists=$arm/lists"
    -o Dir::State::status=/dev/null -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache=)
  quietly apt-get "${for_arm[@]}" update || true # one source without that processor need not stop it
  (cd "$arm" && quietly apt-get "${for_arm[@]}" download lua5.4 liblua5.4-dev libreadline8 libtinfo6 zlib1g zlib1g-dev)
  for package in "$arm"/*.deb; do dpkg-deb -x "$package" "$arm"; done
fi
build build/aarch64 gridpath_module -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc \
  -DCMAKE_C_FLAGS="-Werror -I$arm/usr/include/aarch64-linux-gnu" -DGRIDPATH_LUA_INCLUDE_DIR="$arm/usr/include/lua5.4" \
  -DZLIB_INCLUDE_DIR="$arm/usr/include" -DZLIB_LIBRARY="$(find "$arm" -name libz.so.1)"
with_module build/aarch64 qemu-aarch64 -L /usr/aarch64-linux-gnu \
  -E LD_LIBRARY_PATH="$arm/lib/aarch64-linux-gnu:$arm/usr/lib/aarch64-linux-gnu" "$arm/usr/bin/lua5.4" tests/pinned_scene.lua

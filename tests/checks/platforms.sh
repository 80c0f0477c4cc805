# The pinned scenes give their checksums with each compiler and on aarch64, and Windows' build links.
need clang gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user gcc-mingw-w64-x86-64-win32 libz-mingw-w64-dev \
  binutils "${TEST_PACKAGES[@]}"
for compiler in gcc clang; do
  for level in O0 O3; do
    build "build/$compiler-$level" gridpath_module -DCMAKE_C_COMPILER=$compiler -DCMAKE_BUILD_TYPE=None \
      -DCMAKE_C_FLAGS="-$level -Werror"
    with_module "build/$compiler-$level" lua5.4 tests/pinned_scene.lua
  done
done

aarch64-linux-gnu-gcc -std=c11 -O3 -ffp-contract=off -static -Isrc -o build/pinned_core_aarch64 \
  tests/pinned_core.c tests/game.c src/{base,grid,search,agents}/*.c -lm
qemu-aarch64 build/pinned_core_aarch64

# An import library stands in for the host's lua54.dll.
mkdir -p build/windows
{
  echo EXPORTS
  nm -D --defined-only --without-symbol-versions "$(command -v lua5.4)" | awk '$3 ~ /^luaL?_/ { print $3 }'
} >build/windows/lua54.def
x86_64-w64-mingw32-dlltool -d build/windows/lua54.def -D lua54.dll -l build/windows/liblua54.a
mkdir -p build/windows/include
cp /usr/include/lua5.4/*.h "/usr/include/$(gcc -print-multiarch)/lua5.4-deb-multiarch.h" build/windows/include
build build/windows gridpath_module -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc \
  -DCMAKE_C_FLAGS=-Werror -DZLIB_ROOT=/usr/x86_64-w64-mingw32 -DGRIDPATH_LUA_INCLUDE_DIR="$PWD/build/windows/include" \
  -DGRIDPATH_LUA_LIBRARY="$PWD/build/windows/liblua54.a"
expect luaopen_gridpath_core x86_64-w64-mingw32-objdump -p build/windows/gridpath/core.dll

# Leaves the playground in dist/playground, as files that any web server can serve.
need emscripten libjs-codemirror cmake make
need_source zlib lua5.4
export NODE_PATH=/usr/share/nodejs # Emscripten needs Debian's modules, whichever Node.js runs it
source=examples/playground build build/playground playground -DCMAKE_BUILD_TYPE=Release \
  -DCMAKE_TOOLCHAIN_FILE=/usr/share/emscripten/cmake/Modules/Platform/Emscripten.cmake \
  -DGRIDPATH_LUA_INCLUDE_DIR="$PWD/build/sources/lua5.4/src" -DGRIDPATH_ZLIB_SOURCE="$PWD/build/sources/zlib"
mkdir -p dist/playground
cp build/playground/playground.{js,wasm} examples/playground/page/* \
  /usr/share/javascript/codemirror/{lib/codemirror.{js,css},mode/lua/lua.js,theme/material-darker.css} dist/playground

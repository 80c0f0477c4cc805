# The archives work as docs/hosts.md says, from outside the checkout.
source tests/checks/build_packages.sh
need lua5.4 love unzip wine wine64
(
  checkout=$PWD
  scratch=$(mktemp -d)
  trap 'wineserver -k || true; rm -rf "$scratch"' EXIT
  export WINEPREFIX=$scratch/wine WINEDEBUG=-all XDG_DATA_HOME=$scratch/data XDG_RUNTIME_DIR=$scratch
  unset LUA_PATH LUA_CPATH
  cd "$scratch"

  # new_game FOLDER ARCHIVE PLACE NAME, where NAME is what it requires.
  new_game() {
    mkdir -p "$1/$3"
    unzip -q "$checkout/dist/gridpath-$2.zip" -d "$1/$3"
    cp "$checkout"/tests/{pinned_scene.lua,shipped/*} "$checkout"/spec/{support/keepsake.lua,fixtures/saves/1-free.bin} "$1"
    echo "return require '$4'" >"$1/library.lua"
  }

  for layout in ". gridpath" "libs libs.gridpath"; do
    read -r place name <<<"$layout"
    new_game "plain-$name" lua5.4-linux "$place" "$name"
    (cd "plain-$name" && expect "played and loaded" lua5.4 play.lua)

    new_game "love-$name" love-linux "$place" "$name"
    (cd "love-$name" && zip -qr "../$name.love" .)
    cat "$(readlink -f "$(command -v love)")" "$name.love" >"fused-$name"
    chmod +x "fused-$name"
    for game in "love love-$name" "love $name.love" "./fused-$name"; do
      for caller in main threads; do
        rm -rf "$XDG_DATA_HOME"
        expect "played and loaded" $game $caller
      done
    done

    new_game "windows-$name" lua5.4-windows "$place" "$name"
    (cd "windows-$name" && expect "played and loaded" wine "$sources/lua5.4/src/lua.exe" play.lua)
    new_game "windows-love-$name" love-windows "$place" "$name"
    (cd "windows-love-$name" && LUA_PATH='./?.lua;./?/init.lua' expect "played and loaded" wine "$sources/luajit/src/luajit.exe" play.lua)
  done

  [[ $(objdump -p plain-gridpath/gridpath/core.so | awk '/NEEDED/ { print $2 }' | sort | xargs) == "libc.so.6 libm.so.6" ]]
  for host in love lua5.4; do
    unzip -qj "$checkout/dist/gridpath-$host-macos.zip" 'gridpath/core.*' -d "mac-$host"
    for processor in x86_64 arm64; do
      expect "T _luaopen_gridpath_core" llvm-nm --arch $processor "mac-$host"/core.*
      # Whatever the system's library lacks is left to the host, so only Lua's functions may be.
      [[ $(llvm-nm -m -u --arch $processor "mac-$host"/core.* | awk '!/libSystem/ && / _/ && !/ _luaL?_/') == "" ]]
    done
  done
)

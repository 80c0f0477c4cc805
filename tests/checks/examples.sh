# Every example runs without a screen.
need lua5.4 xvfb xauth libgl1 libgl1-mesa-dri "${BUILD_PACKAGES[@]}"
build build gridpath_module
play_examples build lua5.4
expect "blows: 7" ./dev host
xvfb-run -a ./dev love --tour "$PWD/build"
test -s build/editor.png -a -s build/arena.png
if [[ -f ../shared/maps/den520d.map ]]; then
  expect "100 of 100 monsters" ./dev demo ../shared/maps/den520d.map
fi

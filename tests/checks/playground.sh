# A visitor's whole tour of the playground, in headless Chromium. Its screenshots go into build.
source tests/checks/build_playground.sh
need chromium python3
need_npm playwright-core 1.56.1
(
  coproc exec python3 -u -m http.server --bind 127.0.0.1 --directory dist/playground 0 2>/dev/null
  trap "kill $COPROC_PID" EXIT
  read -r _ _ _ _ _ port _ <&"${COPROC[0]}"
  NODE_PATH=build/tools/node_modules node tests/playground.js "$(command -v chromium)" "http://127.0.0.1:$port" build
)

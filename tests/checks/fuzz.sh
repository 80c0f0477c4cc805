# libFuzzer on each reader that runs C. What it finds is left in build/fuzz.
need clang libclang-rt-dev "${TEST_PACKAGES[@]}"
build build/fuzz fuzzers -DBUILD_TESTING=ON -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=RelWithDebInfo \
  -DCMAKE_C_FLAGS="-fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all"
build build gridpath_module
mkdir -p build/fuzz/corpus/{tile_data,text,save}
with_module build lua5.4 tests/fuzz/seed_saves.lua build/fuzz/corpus/save

runs=()
fuzz() {
  setarch -R "build/fuzz/tests/fuzz_$1" -max_total_time="$seconds" -timeout=20 -verbosity=0 -print_final_stats=1 \
    -artifact_prefix=build/fuzz/ "build/fuzz/corpus/$1" "${@:2}" &
  runs+=($!)
}
seconds=${1:-600}
fuzz tile_data tests/fuzz/tile_data -max_len=2048
fuzz text tests/fuzz/text -max_len=2048
fuzz save spec/fixtures/saves -max_len=65536 -detect_leaks=0 -entropic=0 # Lua frees late, so leaks are looked for only at the end
for run in "${runs[@]}"; do wait "$run"; done

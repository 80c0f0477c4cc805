# libFuzzer on each reader that runs C. What it finds is left in build/fuzz.
need clang libclang-rt-dev "${TEST_PACKAGES[@]}"
build build/fuzz fuzzers -DBUILD_TESTING=ON -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=RelWithDebInfo \
  -DCMAKE_C_FLAGS="-fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all"
runs=()
for reader in tile_data text; do
  mkdir -p "build/fuzz/corpus/$reader"
  setarch -R "build/fuzz/tests/fuzz_$reader" -max_total_time="${1:-600}" -max_len=2048 -verbosity=0 -print_final_stats=1 \
    -artifact_prefix=build/fuzz/ "build/fuzz/corpus/$reader" "tests/fuzz/$reader" &
  runs+=($!)
done
for run in "${runs[@]}"; do wait "$run"; done

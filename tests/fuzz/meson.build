# tests/fuzz/run links these with libFuzzer. Any other build only compiles them.
fuzzers = {'saved': [scenes_dep, internals_dep], 'calls': [scenes_dep, internals_dep]}
if is_variable('watch_parts_dep')
  fuzzers += {'positions': watch_parts_dep, 'sigmf': watch_parts_dep}
endif

foreach name, deps : fuzzers
  if '-fsanitize=fuzzer-no-link' in get_option('c_args')
    executable('fuzz_' + name, name + '.c', dependencies: deps, link_args: '-fsanitize=fuzzer')
  else
    static_library('fuzz_' + name, name + '.c', dependencies: deps)
  endif
endforeach

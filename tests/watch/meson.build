if not is_variable('watch_program')
  subdir_done()
endif

foreach name : ['positions', 'sigmf', 'geometry']
  test('watch_' + name,
    executable('test_' + name, 'test_' + name + '.c', dependencies: [test_deps, watch_parts_dep]),
  )
endforeach

watch_bench = static_library('watch_bench', 'bench.c', dependencies: [test_deps, watch_parts_dep])
watch_programs = ['inputs', 'analysis']
if find_program('gnuplot', required: false).found()
  watch_programs += 'plot'
endif
foreach name : watch_programs
  test('watch_' + name,
    executable('test_' + name, 'test_' + name + '.c',
      link_with: watch_bench,
      dependencies: [test_deps, watch_parts_dep],
    ),
    env: {'WATCH': watch_program.full_path(), 'SIMULATE_FAN': watch_demo.full_path()},
    depends: [watch_program, watch_demo],
    timeout: 600,
  )
endforeach

watch_option = get_option('watch')
sndfile_dep = dependency('sndfile', required: watch_option)
watch_deps = [
  sndfile_dep,
  dependency('kissfft-float', required: watch_option, include_type: 'system'),
  dependency('jansson', required: watch_option),
  dependency('icu-uc', required: watch_option),
  cc.find_library('csv', has_headers: 'csv.h', required: watch_option),
]
foreach dep : watch_deps
  if not dep.found()
    subdir_done()
  endif
endforeach
watch_deps += [mtgqst_dep, math_dep]

# All but main(), so that tests and fuzzers can call the parsers.
watch_parts = static_library('watch_parts',
  'array.c', 'columns.c', 'console.c', 'encoding.c', 'failure.c', 'feed.c', 'geometry.c',
  'heading.c', 'health.c', 'help.c', 'judge.c', 'noise.c', 'number.c', 'offset.c', 'options.c',
  'plan.c', 'plot.c', 'positions.c', 'quantile.c', 'raw.c', 'recording.c', 'row.c', 'sigmf.c',
  'sound.c', 'stft.c', 'table.c', 'text.c', 'window.c', 'demo/scene.c',
  dependencies: watch_deps,
)
watch_parts_dep = declare_dependency(
  link_with: watch_parts,
  include_directories: '.',
  dependencies: watch_deps,
)

watch_program = executable('mtgqst-watch', 'main.c', dependencies: watch_parts_dep, install: true)
watch_demo = executable('simulate-fan', 'demo/main.c', dependencies: watch_parts_dep)

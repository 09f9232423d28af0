if (not examples_option.allowed() or get_option('default_library') == 'static'
    or not add_languages('cpp', native: false, required: false))
  subdir_done()
endif

# A sample must be built with the library's sanitizers, or it cannot load it.
sanitizers = get_option('b_sanitize') == 'none' ? [] : ['-fsanitize=' + get_option('b_sanitize')]
test('docs', find_program('python3'),
  args: files('test_samples.py'),
  env: {
    'MTGQST_BUILD': meson.project_build_root(),
    'MTGQST_CC': ' '.join(cc.cmd_array() + sanitizers),
    'MTGQST_CXX': ' '.join(meson.get_compiler('cpp').cmd_array() + sanitizers),
  },
  depends: short_examples,
  timeout: 600,
)

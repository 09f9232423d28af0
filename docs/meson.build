doxygen = find_program('doxygen', required: false)
if doxygen.found() and not meson.is_subproject()
  run_target('manual',
    command: ['sh', '-c', 'cd "$MESON_SOURCE_ROOT" && "$0" docs/Doxyfile', doxygen],
    env: {'MTGQST_VERSION': meson.project_version(), 'MTGQST_OUTPUT': meson.current_build_dir()},
  )
endif

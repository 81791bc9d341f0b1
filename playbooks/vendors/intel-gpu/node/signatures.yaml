signature: intel-plugin-finds-no-drm
in: plugin-log
matches: 'Failed to scan: .*/sys/class/drm: no such file'
means: The node has no graphics driver loaded, so the plugin has nothing to scan.
candidates: [driver.not-loaded, driver.not-installed]

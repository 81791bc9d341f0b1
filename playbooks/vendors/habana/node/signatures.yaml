signature: gaudi-plugin-finds-no-driver
in: plugin-log
matches: "(?i)failed to initialize HLML|failed detecting Habana's devices"
means: The plugin cannot reach the habanalabs driver.
candidates: [driver.not-loaded, driver.not-installed, driver.module-missing-for-kernel]

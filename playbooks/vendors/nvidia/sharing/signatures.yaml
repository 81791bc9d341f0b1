signature: dra-driver-finds-no-driver
in: component-log
matches: 'on host\): .*(nvidia-smi|libnvidia-ml\.so\.1): not found'
means: The DRA driver's init container does not find the NVIDIA driver under its driver root, and waits for it.
candidates: [plugin.driver-root, driver.not-installed]

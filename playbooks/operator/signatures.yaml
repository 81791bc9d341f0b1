signature: driver-image-not-found
in: driver-image
matches: '(?i)driver[\w.-]*:[\w.-]+.*(not found|manifest unknown|NotFound)|(NotFound|manifest unknown).*driver[\w.-]*:|reading manifest .*driver.*(unknown|not found)'
unless: '(?i)dial tcp|no such host|i/o timeout|x509|unauthorized|forbidden'
means: >-
  The registry answered, and has no driver image with this tag. The operator builds the tag from the
  driver's version and the node's OS. Credentials are not the problem.
candidates: operator.driver-image-missing
---
signature: driver-pool-finds-no-image
in: driver-pool
matches: DriverImageNotFound
means: The NPU Operator found no driver image for this OS and kernel, and created no driver DaemonSet.
candidates: operator.driver-image-missing
---
signature: driver-container-modules-busy
in: driver-container
matches: '(?i)Could not unload \w+ driver kernel modules|failed to (unload|uninstall) \w* ?driver|cannot (evict|delete) pods?|(unable|failed) to (evict|drain)'
means: >-
  The new driver container cannot remove the old modules, because pods or host services still use
  the device.
candidates: operator.upgrade-stuck
---
signature: driver-toolkit-unusable
in: driver-container
matches: '(?i)imagetag missing, using entitlement-based fallback|broken driver toolkit( image)? detected'
means: >-
  OpenShift has no Driver Toolkit image for this node's kernel. The fallback needs a RHEL
  entitlement, which clusters seldom have.
candidates: operator.driver-build-failed
---
signature: driver-container-lacks-headers
in: driver-container
matches: 'Could not resolve Linux kernel version|Unable to (find a match:|locate package) "?(kernel|linux)-|No (package|match for argument:) kernel-|Unable to find the kernel source tree|Version .* for .linux-\S+ was not found'
means: >-
  The driver container found no headers for the running kernel: the kernel is custom or has left
  the archive, or the repository cannot be reached.
candidates: operator.driver-build-failed
---
signature: driver-container-does-not-compile
in: driver-container
matches: '^make(\[\d+\])?: \*\*\* .*Error|error occurred while performing the step: "Building kernel modules|nvidia kernel module was not created|compiler version check failed|^ERROR: modpost:|gcc-\d+: not found|Failed to (build|compile) .*(module|driver)'
means: This driver's source does not compile against this kernel. A newer driver usually does.
candidates: operator.driver-build-failed
---
signature: driver-container-no-repository
in: driver-installer-vague
matches: '^E: (Failed to fetch|The repository|Unable to fetch|Some index files)|Failed to download metadata for repo|Could not resolve host|Temporary failure resolving|failed to reach RHEL package repositories'
means: The driver container cannot reach the package repository that has the kernel's headers.
candidates: operator.driver-build-failed
---
signature: driver-container-lacks-package
in: driver-installer-vague
needsContext: true
matches: 'Error: Unable to find a match: |E: Unable to locate package |No package \S+ available'
means: The driver container's repositories lack a package that the build needs. On RHEL and OpenShift, that means a missing entitlement.
candidates: operator.driver-build-failed
---
signature: validator-waits-for-driver
in: driver-awaited
matches: 'failed to validate the driver, retrying|waits in init container driver-validation|driver-validation fails'
means: >-
  The node has no usable driver yet. That is normal while the driver container builds. If the
  operator runs none there, the host must provide the driver.
candidates: [driver.not-installed, driver.module-missing-for-kernel, driver.other-driver-bound, driver.version-mismatch]
---
signature: operand-waits-for-stack
in: operand-waiting
matches: 'waiting for (nvidia|rbln) container stack to be setup'
means: This pod is not the cause. It waits for the driver and the toolkit on its node, so look at those.
candidates: [operator.installing, operator.driver-build-failed, operator.driver-image-missing, operator.toolkit-paths]
---
signature: toolkit-container-config-too-new
in: toolkit-container
matches: 'unsupported config version: \d+'
means: containerd's file is in a newer format than this toolkit knows. Version 3 needs toolkit 1.17.4.
candidates: operator.toolkit-too-old
---
signature: toolkit-container-finds-no-socket
in: toolkit-container
matches: 'dial unix \S*containerd\S*: connect: (no such file or directory|connection refused)'
means: >-
  The toolkit cannot reach containerd to restart it. k3s, RKE2, k0s and MicroK8s keep the socket
  and the file elsewhere, and the toolkit must be told where.
candidates: operator.toolkit-paths
---
signature: toolkit-container-finds-no-nri
in: toolkit-container
matches: 'failed to connect to NRI service|dial unix \S*nri\.sock: connect: '
means: The toolkit runs as an NRI plugin, and the container runtime has NRI turned off. containerd has it on by default from 2.0.
candidates: runtime.not-configured
---
signature: policy-sees-no-discovery-labels
in: policy-status
matches: 'No NFD labels found|NFDLabelsMissing'
means: >-
  No node has a label of Node Feature Discovery, so the operator finds no GPU. Its state is still
  "ready".
candidates: node.discovery-missing

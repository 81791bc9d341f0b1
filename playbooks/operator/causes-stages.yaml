cause: operator.driver-image-missing
title: No driver image exists for the node's OS
for: node
layer: driver
summary: No driver image exists for {{ node.osImage }}, so the operator cannot install a driver on {{ node.name }}
explanation: >-
  The operator appends the node's OS to the driver's version to make the image's tag. Images exist
  only for supported systems, and not for every version. Use a version that has one, or install
  the driver on the host.
subjects: node.operands.policies.map(policy, policy.ref)
groupBy: "{{ node.vendor.id }}"
fixes:
  - id: choose-version
    title: Choose a driver version that has an image for this OS
    if: ["node.vendor.id == 'nvidia'", node.operands.heldByDriver]
    changes:
      - run:
          - skopeo list-tags {{ 'docker://' + node.operands.holder.trouble.image.substring(0, node.operands.holder.trouble.image.lastIndexOf(':')) }}
          - "# Take a tag that ends like {{ node.operands.holder.trouble.image }}, and set its version:"
      - if: "!has(node.operands.driverPool)"
        run: >-
          kubectl patch {{ node.operands.policies.map(policy, policy.argument) }} --type merge -p '{"spec":{"driver":{"version":"VERSION"}}}'
      - if: has(node.operands.driverPool)
        run: >-
          kubectl patch {{ node.operands.driverPool }} --type merge -p '{"spec":{"version":"VERSION"}}'
  - id: choose-version
    title: Choose a driver version that has an image for this OS and kernel
    if: "node.vendor.id == 'rebellions'"
    changes:
      - run: kubectl edit rblndrivers.rebellions.ai
  - id: host-driver
    title: Install the driver on the host, and keep the driver container off the node
    changes:
      - run:
          - "# Once the host of {{ node.name }} has its own driver:"
          - kubectl label node {{ node.name }} {{ node.operands.driverGate + '=false' }} --overwrite
---
cause: operator.driver-build-failed
title: The driver container cannot build the driver
for: node
layer: driver
summary: The driver container on {{ node.name }} cannot build the driver for kernel {{ node.kernel }}
explanation: >-
  The driver container fetches the running kernel's headers and compiles the module at every
  start. That fails for a custom kernel, one that has left the distribution's archive, a driver
  older than the kernel, or a repository that the pod cannot reach.
subjects: node.operands.policies.map(policy, policy.ref)
groupBy: "{{ node.vendor.id }}"
fixes:
  - id: build
    title: Check that the cluster has a Driver Toolkit for this build
    if: cluster.openShift
    changes:
      - run:
          - oc get imagestream driver-toolkit -n openshift -o jsonpath='{.status.tags[*].tag}'
          - "# {{ node.operands.discovery.osBuild }} must be among the tags. If its import failed:"
          - oc import-image driver-toolkit -n openshift --all
  - id: build
    title: Move to a driver that supports this kernel
    if: line.matches('make|compil|Building|modpost|gcc|not created')
    changes:
      - if: "!has(node.operands.driverPool)"
        run: >-
          kubectl patch {{ node.operands.policies.map(policy, policy.argument) }} --type merge -p '{"spec":{"driver":{"version":"VERSION"}}}'
      - if: has(node.operands.driverPool)
        run: >-
          kubectl patch {{ node.operands.driverPool }} --type merge -p '{"spec":{"version":"VERSION"}}'
  - id: build
    title: Give the driver container a proxy or a mirror
    # Without a repository it also says that it finds no headers.
    if: >-
      line.matches('fetch|repo|resolve host|resolving')
      || node.operands.holder.operand.logs.exists(log, log.text.matches('Failed to fetch|Could not resolve host|failure resolving'))
    changes:
      - if: "!has(node.operands.driverPool)"
        run:
          - "# Set HTTPS_PROXY under spec.driver.env, or name a ConfigMap of mirrors in spec.driver.repoConfig.configMapName"
          - kubectl edit {{ node.operands.policies.map(policy, policy.argument) }}
      - if: has(node.operands.driverPool)
        run:
          - "# Set HTTPS_PROXY under spec.env, or name a ConfigMap of mirrors in spec.repoConfig.name"
          - kubectl edit {{ node.operands.driverPool }}
  - id: build
    title: Boot a kernel whose headers the distribution still has
    # Only a line of the log shows that the headers are missing.
    if: ["line != ''", "node.platform.packageManager in ['apt', 'dnf', 'yum']"]
    changes:
      - run: kubectl drain {{ node.name }} --ignore-daemonsets
      - if: node.platform.packageManager == 'apt'
        runOnNode:
          - apt-get update && apt-get install -y linux-generic
          - "# If {{ node.kernel }} is newer than that one, choose the new one with grub-set-default, or it boots again"
          - reboot
      - if: node.platform.packageManager in ['dnf', 'yum']
        runOnNode: ["{{ node.platform.packageManager }} upgrade -y kernel", reboot]
      - run: kubectl uncordon {{ node.name }}
  - id: build
    title: See why the driver container exits
    changes:
      - run: kubectl logs -n {{ node.operands.holder.namespace }} {{ node.operands.holder.name }} --all-containers --previous
---
cause: operator.toolkit-paths
title: The toolkit looks for containerd in the wrong place
for: node
layer: toolkit
summary:
  - >-
    The operator's toolkit cannot configure containerd on {{ node.name }}: it uses
    {{ node.operands.toolkitPaths.configuredSocket }}{{ node.operands.toolkitPaths.socket == node.operands.toolkitPaths.configuredSocket ? ', where nothing listens' : ', and the socket is ' + node.operands.toolkitPaths.socket }}
  - The operator's toolkit is pointed at the wrong containerd on {{ node.name }}
explanation: >-
  The toolkit writes the nvidia runtime into containerd's file and restarts containerd through its
  socket. k3s, RKE2, k0s and MicroK8s keep both elsewhere, so with the stock paths it writes a file
  that nothing reads.
subjects: node.operands.policies.map(policy, policy.ref)
groupBy: "{{ node.vendor.id }}"
fixes:
  # The toolkit starts an empty drop-in with version = 2, and k0s 1.36 does not start with such a file.
  - id: set-paths
    title: Have the toolkit use NRI, which needs no change to containerd's files
    if:
      - node.vendor.id == 'nvidia' && has(node.operands.policy)
      - node.platform.distribution == 'k0s' && !node.runtime.version.startsWith('1.')
      - node.operands.release >= 2603
    notes: The operator then removes the nvidia RuntimeClass, so remove runtimeClassName from the workloads that have it.
    changes:
      - target: node.operands.policies.map(policy, policy.ref)
        patch: {spec: {cdi: {enabled: true, nriPluginEnabled: true}}}
  - id: set-paths
    title: Move to GPU Operator 26.3 or later, and have its toolkit use NRI
    if: ["node.vendor.id == 'nvidia'", "node.platform.distribution == 'k0s' && !node.runtime.version.startsWith('1.')"]
    notes: This operator's toolkit may write a drop-in of config version 2, and k0s 1.36 does not start with such a file.
    changes:
      - run:
          - "# After the upgrade:"
          - >-
            kubectl patch {{ node.operands.policies.map(policy, policy.argument) }} --type merge -p '{"spec":{"cdi":{"enabled":true,"nriPluginEnabled":true}}}'
  - id: set-paths
    title: Point the toolkit at this node's containerd
    if:
      - node.vendor.id == 'nvidia' && has(node.operands.policy)
      - node.operands.toolkitPaths.socket != node.operands.toolkitPaths.configuredSocket
    notes: The toolkit then restarts containerd on every GPU node. The paths apply to all of them.
    changes:
      - target: node.operands.policies.map(policy, policy.ref)
        jsonPatch: "{{ node.operands.toolkitPaths.patch }}"
  - id: set-paths
    title: Find containerd's socket, and set it in the toolkit
    changes:
      - runOnNode: ss -xlp | grep containerd.sock
      - run:
          - "# Set CONTAINERD_SOCKET and CONTAINERD_CONFIG in the toolkit's env"
          - kubectl edit {{ node.operands.policies.map(policy, policy.argument) }}
---
cause: operator.toolkit-too-old
title: The toolkit cannot read containerd's configuration
for: node
layer: toolkit
summary: The operator's toolkit is too old to read containerd's configuration on {{ node.name }}
saw: {text: "{{ has(node.operands.holder) ? 'runs ' + node.operands.holder.trouble.image : '' }}"}
explanation: >-
  containerd 2 writes version 3 of its file, and 2.3 version 4. A toolkit that does not know the
  version exits, so the node never gets the nvidia runtime.
subjects: node.operands.policies.map(policy, policy.ref)
groupBy: "{{ node.vendor.id }}"
fixes:
  - id: newer-toolkit
    title: Run a toolkit that reads this version
    if: "node.vendor.id == 'nvidia'"
    notes: >-
      The new toolkit restarts containerd on every GPU node. Upgrading the whole operator is the
      permanent fix.
    changes:
      - target: node.operands.policies.map(policy, policy.ref)
        patch:
          spec:
            toolkit:
              # Operators before 25.10 start it with /bin/bash, which images from 1.18 on lack.
              version: "{{ node.operands.release >= 2510 ? 'v1.20.0' : 'v1.17.8-ubuntu20.04' }}"
  - id: newer-toolkit
    title: Set a newer toolkit version in the policy
    changes:
      - run: kubectl edit {{ node.operands.policies.map(policy, policy.argument) }}

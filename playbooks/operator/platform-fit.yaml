id: toolkit-rewrite
title: The toolkit has rewritten the runtime's configuration, and pods no longer get a sandbox
for: node
steps:
  # The toolkit's own pod got a sandbox, so the runtime worked until the toolkit ran.
  - ask: Does the runtime still look for CNI plugins where the platform keeps them?
    layer: runtime
    if: "node.platform.cloud == 'gke' || node.platform.distribution in ['k3s', 'microk8s']"
    byHand: crictl info | grep -iE 'binDir|confDir'
    signatures: stock-cni-folder
    read: node.stackPods.filter(pod, pod.stalled).map(pod, pod.trouble.warnings).flatten()
  - ask: Is the platform's template free of containerd's stock CNI folders?
    layer: runtime
    if:
      - "node.platform.distribution in ['k3s', 'microk8s']"
      - node.conditions.exists(condition, condition.text.contains('cni plugin not initialized'))
      - node.probed
    byHand: grep -E 'bin_dir|conf_dir' {{ node.runtime.file }}
    ok: "!node.host.file(node.runtime.file).text.matches('conf_dir *= *./etc/cni/net[.]d')"
    saw:
      - node.conditions
      - {source: "{{ node.name }}:{{ node.runtime.file }}", text: conf_dir = "/etc/cni/net.d"}
    otherwise: operator.toolkit-broke-config
  - ask: Do pods still get a network and the platform's sandbox image?
    layer: runtime
    if: ["node.platform.cloud != '' || !(node.platform.distribution in ['', 'openshift'])", "!node.startup.underWay"]
    byHand: kubectl describe node {{ node.name }}
    signatures: lost-runtime-setting
    read: [node.conditions, "node.stackPods.filter(pod, pod.stalled).map(pod, pod.trouble.warnings).flatten()"]
---
signature: cni-plugin-not-in-stock-folder
in: stock-cni-folder
needsContext: true
matches: 'failed to find plugin \S+ in path \[/opt/cni/bin\]'
means: containerd looks for CNI plugins in its stock folder, and this platform keeps them elsewhere.
candidates: operator.toolkit-broke-config
---
signature: runtime-lost-its-network
in: lost-runtime-setting
needsContext: true
matches: 'cni plugin not initialized|failed to find plugin \S+ in path|failed to get sandbox image \S*(registry\.k8s\.io|k8s\.gcr\.io)/pause'
means: containerd has fallen back to its stock CNI folders or sandbox image.
candidates: [operator.toolkit-broke-config, node.not-ready]
---
cause: operator.toolkit-broke-config
title: The toolkit overwrote the platform's containerd settings
for: node
layer: toolkit
summary: The toolkit overwrote the platform's containerd settings on {{ node.name }}, so new pods there get no sandbox
explanation: >-
  The toolkit starts from what "containerd config dump" prints, adds its runtime and writes the
  result back. If that command belongs to another containerd, or omits settings, the defaults
  replace the platform's CNI folders and sandbox image. RUNTIME_CONFIG_SOURCE=file makes it start
  from the file.
subjects: node.operands.policies.map(policy, policy.ref)
groupBy: "{{ node.vendor.id }}"
fixes:
  - id: restore-config
    title: Turn the operator's toolkit off, and let {{ node.platform.distribution }} write its configuration again
    if: ["node.platform.distribution in ['k3s', 'rke2']", has(node.operands.policy)]
    notes: Install the toolkit's package on every GPU node first. {{ node.platform.distribution }} registers it by itself when it starts.
    changes:
      - run: >-
          kubectl patch {{ node.operands.policy.argument }} --type merge -p '{"spec":{"toolkit":{"enabled":false}}}'
      - runOnNode:
          - for template in /var/lib/rancher/*/agent/etc/containerd/config*.toml.tmpl; do mv "$template" "$template.broken"; done
          - systemctl restart {{ node.runtime.service }}
  - id: restore-config
    title: Make the toolkit start from the platform's file, and restore that file on the node
    if: has(node.operands.policy)
    notes: The lost settings do not come back by themselves. Replace the node, or copy the file from one that the toolkit has not changed.
    changes:
      - run:
          - "# Add RUNTIME_CONFIG_SOURCE=file to spec.toolkit.env. It needs toolkit 1.18 or later."
          - kubectl edit {{ node.operands.policy.argument }}
          - kubectl drain {{ node.name }} --ignore-daemonsets
  - id: restore-config
    title: Compare the runtime's settings with those of a node that works
    changes:
      - runOnNode: crictl info
---
id: operator-release
title: The operator's validator or toolkit fails on this driver or GPU
for: node
steps:
  - ask: Does this release of the operator support the node's driver and GPU?
    layer: toolkit
    byHand: kubectl logs -n {{ node.operands.holder.namespace }} {{ node.operands.holder.name }} -c {{ node.operands.holder.trouble.container }}
    signatures: operator-release
    read: [node.operands.holder.trouble.messages, node.operands.holder.trouble.stack.relevantLogs]
    saw: {text: "runs {{ node.operands.holder.trouble.image }}"}
---
cause: operator.version-mismatch
title: The operator's release does not support the node's driver or GPU
for: node
layer: toolkit
summary:
  - "This release of the operator does not support {{ node.driver.version == '' ? 'the driver' : 'driver ' + node.driver.version }} or the GPU of {{ node.name }}"
  - This release of the operator does not support the driver or the GPU of {{ node.name }}
explanation: >-
  Each release of the operator brings a validator and a toolkit that are built for the drivers and
  GPUs of that time. When they fail on a newer or a much older one, every later stage waits for
  them.
subjects: node.operands.policies.map(policy, policy.ref)
groupBy: "{{ node.vendor.id }}"
fixes:
  - id: match-release
    title: Move to an operator release that supports this driver and GPU
    notes: An upgrade restarts the stack on every GPU node. The operator's platform support page lists the versions.
    changes:
      - run:
          - helm list -A --filter gpu-operator
          - helm search repo nvidia/gpu-operator --versions
  - id: skip-links
    title: Until then, have the validator skip its links in /dev/char
    if: [line.contains('symlink'), has(node.operands.policy)]
    notes: Without the links, running containers can lose their GPUs when systemd reloads.
    changes:
      - run:
          - "# Add DISABLE_DEV_CHAR_SYMLINK_CREATION=true to spec.validator.driver.env."
          - kubectl edit {{ node.operands.policy.argument }}

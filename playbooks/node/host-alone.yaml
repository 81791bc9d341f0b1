# Runs on the host script's output when the Node was not saved. Nothing says then what the node
# advertises, so only what is wrong on any node is a finding, or what a silent plugin bears out.
id: host-alone
title: A host has a fault, and its Node object was not saved
for: node
# A node that has its object gets the full checks.
when: "false"
steps:
  - follow: driver
    if: node.accelerated
  - ask: Does the runtime accept its configuration?
    layer: runtime
    if: node.accelerated
    byHand: journalctl -u {{ node.runtime.service }} -n 30
    ok: "!node.runtime.errors.fatal"
    saw: node.runtime.errors.all
    otherwise: runtime.config-invalid
  - ask: Has the runtime been restarted since the handler was added?
    layer: runtime
    if: [node.accelerated, node.runtime.handler != '']
    byHand: systemctl show -p ActiveEnterTimestamp {{ node.runtime.service }}
    ok: "!node.runtime.handlerAwaitsRestart"
    saw: [node.runtime.seen, node.runtime.newerFiles]
    otherwise: runtime.not-restarted
  - ask: Are the handler's settings where the runtime reads them?
    layer: runtime
    if: [node.accelerated, node.runtime.handler != '']
    byHand: grep -rn {{ node.runtime.handler }} /etc/containerd /etc/crio /etc/docker
    ok: size(node.runtime.ignoredHandlers) == 0 || node.runtime.hasHandler
    saw: [node.runtime.ignoredHandlers, node.runtime.seen]
    otherwise: runtime.config-not-loaded
  - ask: Does the handler's program exist?
    layer: runtime
    if: [node.accelerated, node.runtime.handler != '']
    byHand: crictl info | grep BinaryName; command -v nvidia-container-runtime
    ok: "!has(node.runtime.missingProgram)"
    saw: {source: "{{ node.name }}:{{ node.runtime.file }}", text: "{{ has(node.runtime.missingProgram) ? 'the handler runs ' + node.runtime.missingProgram + ', which does not exist' : '' }}"}
    otherwise: runtime.binary-missing
  - ask: Is the container toolkit installed?
    layer: toolkit
    if:
      - node.accelerated && node.runtime.handler != '' && !node.platform.immutable
      - "!node.host.listing.exists(entry, entry.path.contains('/cdi/'))"
      - "!node.host.listing.exists(entry, entry.path.matches('/device-plugins/.*[.]sock$') && !entry.path.endsWith('/kubelet.sock'))"
    byHand: command -v nvidia-container-runtime
    ok: has(node.toolkit.program) || node.runtime.hasHandler
    saw: {source: "{{ node.name }}:listing", text: "no device plugin's socket and no CDI specification; {{ has(node.toolkit.program) ? node.toolkit.program : 'no nvidia-container-runtime' }}"}
    otherwise: [toolkit.not-installed, plugin.not-installed]
  - ask: Does the runtime have the vendor's handler?
    layer: runtime
    if:
      - node.accelerated && node.runtime.handler != '' && !node.platform.immutable
      - "!node.host.listing.exists(entry, entry.path.contains('/cdi/'))"
      - "!node.host.listing.exists(entry, entry.path.matches('/device-plugins/.*[.]sock$') && !entry.path.endsWith('/kubelet.sock'))"
    byHand: crictl info | grep -i {{ node.runtime.handler }}
    ok: node.runtime.hasHandler
    saw: node.runtime.seen
    otherwise: [runtime.not-configured, plugin.not-installed]

id: mig-change
title: The MIG manager has paused the device plugin
for: node
steps:
  - ask: Could it apply the layout in the node's label?
    layer: plugin
    if: node.mig.pausesPlugin
    byHand: kubectl get node {{ node.name }} -L nvidia.com/mig.config,nvidia.com/mig.config.state
    ok: node.mig.change != 'failed'
    saw: {text: "nvidia.com/mig.config.state={{ node.mig.change }}"}
    otherwise: device.mig-layout
  - ask: Does the manager run?
    layer: pod
    if: [node.mig.pausesPlugin, has(node.mig.manager)]
    byHand: kubectl describe pod -n {{ node.mig.manager.namespace }} {{ node.mig.manager.name }}
    ok: "!node.mig.manager.trouble.failing"
    saw: node.mig.manager.trouble.state
    otherwise: {cause: component.unexplained, with: node.mig.manager}
  - ask: Is the manager still working on the change?
    layer: plugin
    if: [node.mig.pausesPlugin, has(node.mig.manager), node.mig.change != 'rebooting']
    byHand: kubectl logs -n {{ node.mig.manager.namespace }} {{ node.mig.manager.name }} --tail 5
    ok: >-
      !node.mig.manager.runtime.logsIfAny.exists(log, !log.source.endsWith('previous log')
      && log.text.matches('Waiting for change to .*\\s*$'))
    saw:
      - text: "nvidia.com/gpu.deploy.device-plugin={{ node.labels['nvidia.com/gpu.deploy.device-plugin'] }}"
      - {source: "{{ node.mig.manager }}", text: it has stopped working on the change and waits for the next one}
    otherwise: device.mig-layout
  - ask: Has it finished?
    layer: plugin
    byHand: kubectl get node {{ node.name }} -L nvidia.com/mig.config,nvidia.com/mig.config.state
    ok: "!node.mig.pausesPlugin"
    saw: {text: "nvidia.com/mig.config.state={{ node.mig.change }}"}
    otherwise: operator.mig-changing
---
cause: operator.mig-changing
title: The MIG manager is changing the node's layout
for: node
accounts: true
layer: plugin
severity: advice
errorWhenPodsWait: true
summary: "The MIG manager has paused the device plugin on {{ node.name }} to change its layout"
explanation: >-
  While it repartitions the GPUs, the node advertises none. That takes a few minutes, or a reboot on
  some cloud machines. If it takes longer, a process still uses a GPU, and the manager's log shows
  which.
fixes:
  - id: wait
    title: Wait, and follow the manager's log
    changes:
      - run: kubectl get node {{ node.name }} -L nvidia.com/mig.config,nvidia.com/mig.config.state
      - if: has(node.mig.manager)
        run: kubectl logs -f -n {{ node.mig.manager.namespace }} {{ node.mig.manager.name }}

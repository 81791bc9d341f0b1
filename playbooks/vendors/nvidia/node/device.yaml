cause: device.mig-layout
title: The MIG layout does not match the plugin's strategy
for: node
layer: plugin
summary: >-
  {{ node.mig.change == 'failed' || node.mig.pausesPlugin ? 'The MIG manager could not apply the layout that ' + node.name + ' is labelled with' : 'The MIG layout of ' + node.name + " does not match its device plugin's strategy" }}
explanation: >-
  Under the strategy "single", every GPU must be in MIG mode with instances of one size. "mixed"
  accepts any layout and advertises each size under its own name. A GPU in MIG mode with no instance
  is not advertised under either.
saw: node.mig.layout
fixes:
  - id: retry-change
    title: Restart the MIG manager, which applies the layout again
    if: [node.mig.pausesPlugin, node.mig.change != 'failed', has(node.mig.manager)]
    notes: Applying a layout can reset the GPUs or reboot the node, so drain it first if pods still use them.
    changes:
      - run: kubectl delete pod -n {{ node.mig.manager.namespace }} {{ node.mig.manager.name }}
  - id: choose-layout
    title: Have the MIG manager apply a layout that these GPUs support
    if: has(node.mig.manager)
    notes: This stops everything that uses the node's GPUs. The ConfigMap default-mig-parted-config lists the layouts.
    changes:
      - run:
          - kubectl logs -n {{ node.mig.manager.namespace }} {{ node.mig.manager.name }} --tail 30
          - "# all-disabled turns MIG off; a uniform layout is named like all-1g.10gb."
          - kubectl label node {{ node.name }} nvidia.com/mig.config=all-disabled --overwrite
  - id: create-instances
    title: Create MIG instances, or turn MIG off
    if: ["!has(node.mig.manager)", "line.matches('not configured correctly|no MIG devices') || size(node.mig.emptyGpus) > 0"]
    changes:
      - runOnNode:
          - "# One instance over each whole GPU; nvidia-smi mig -lgip lists the smaller ones, and nvidia-smi -mig 0 turns MIG off."
          - nvidia-smi mig -cgi 0 -C
      - restart: node.plugin.pods
  - id: use-mixed
    title: Switch the plugin to the strategy "mixed"
    if: [has(node.plugin.controller), has(node.plugin.controller.management.policy)]
    notes: Pods must then request a size, such as nvidia.com/mig-1g.10gb, on every MIG node.
    changes:
      - target: node.plugin.controller.management.policy
        patch: {spec: {mig: {strategy: mixed}}}
  - id: use-mixed
    title: Switch the plugin to the strategy "mixed"
    if: [node.plugin.scheduled, has(node.plugin.controller)]
    notes:
      - Pods must then request a size, such as nvidia.com/mig-1g.10gb, on every MIG node.
      - With Helm, the value is migStrategy.
    changes:
      - target: node.plugin.controller
        podSpec:
          containers:
            - name: "{{ node.plugin.pod.trouble.container }}"
              env: [{name: MIG_STRATEGY, value: mixed}]
  - id: make-uniform
    title: Give every GPU the same instances
    if: "!has(node.mig.manager)"
    notes: This stops everything that runs on the current instances.
    changes:
      - runOnNode:
          - nvidia-smi mig -dci; nvidia-smi mig -dgi
          - "# Profile 0 is the whole GPU; nvidia-smi mig -lgip lists the others."
          - nvidia-smi mig -cgi 0 -C
      - restart: node.plugin.pods

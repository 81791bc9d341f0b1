id: node-condition
title: A health agent reports a fault of a node's accelerators
for: node
when: [size(node.agentReports) > 0, "!node.impaired", "!has(node.quarantine)"]
steps:
  - {if: node.probed, follow: driver}
  - {if: node.probed, follow: node-links}
  - follow: device-error
    with: node.workloads.filter(pod, pod.unwell)
  - follow: agent-reports
---
id: agent-reports
title: A node condition reports a fault
for: node
steps:
  - ask: Are its conditions free of faults reported by a health agent?
    layer: hardware
    byHand: kubectl describe node {{ node.name }}
    ok: size(node.agentReports) == 0
    saw: node.agentReports
    otherwise: node.condition
---
id: quarantine
title: A node was taken out of service
for: node
when: [has(node.quarantine), "!node.leaving", "!node.impaired", "!node.operands.upgrade.underway"]
steps:
  - ask: Is it free of quarantine marks?
    layer: scheduler
    byHand: kubectl get node {{ node.name }} -o yaml
    ok: "!has(node.quarantine)"
    otherwise: node.quarantined
---
id: drift
title: A node's versions differ from its pool's
for: node
when: [node.ready, size(node.drift) > 0, "!node.impaired"]
steps:
  - ask: Do its driver, toolkit, runtime and firmware match its pool's?
    layer: driver
    byHand: kubectl get nodes -o wide -L {{ node.vendor.driverLabel }}
    ok: size(node.drift) == 0
    saw: node.drift
    otherwise: node.drift
---
cause: node.condition
title: A health agent reports a fault of the node's accelerators
for: node
layer: hardware
summary: >-
  A health agent reports a fault on {{ node.name }} in the condition
  {{ node.agentReports.map(report, report.source.split(' condition ')[1]) }}
explanation: >-
  NVSentinel and the node agents of EKS, GKE and AKS watch the devices, and set a node condition
  when one fails. A condition alone does not stop scheduling, and the device plugin may still
  advertise the device. The agent clears the condition when the fault is gone.
affected: node.workloads.filter(pod, pod.unwell && pod.deviceUse.concernsDevice)
fixes:
  - id: quarantine
    title: Keep new pods off the node, and write the vendor's ticket
    changes:
      - run: gpumedic quarantine {{ node.name }} --reason 'a health agent reports a fault'
  - id: cordon
    title: Only keep new pods off the node
    if: "!node.cordoned"
    changes: {cordon: true}
  - id: follow-agent
    title: Look at the host, and do what the agent recommends
    notes: Most faults need a drain, and then a reset of the device or a reboot. If the fault returns, have the device or the machine replaced.
    changes:
      - run:
          - kubectl describe node {{ node.name }}
          - gpumedic diagnose {{ node.ref }} --probe=all
---
cause: node.quarantined
title: The node was taken out of service
for: node
layer: scheduler
severity: warning
accounts: true
summary: >-
  {{ node.name }} was taken out of service{{ node.quarantine.by == '' ? '' : ' by ' + node.quarantine.by }},
  so no new pod gets its {{ node.vendor.device }}s{{ node.quarantine.reason == '' ? '' : ' (reason: ' + node.quarantine.reason + ')' }}{{
  size(node.agentReports) == 0 ? '' : '; a health agent still reports a fault' }}
explanation: >-
  A person or an agent keeps new pods off this node on purpose, and recorded that on it. Putting it
  back by hand would give pods a device that may be faulty, and can cancel an agent's repair.
groupBy: "{{ node.quarantine.by }} {{ node.quarantine.reason }} {{ size(node.agentReports) > 0 }}"
saw:
  - node.agentReports
  - node.quarantine.marks
  - text: "{{ size(node.quarantine.marks) == 0 ? node.outOfService : '' }}"
fixes:
  - id: release
    title: Once the fault is fixed, test the node and release it
    if: node.quarantine.reason != ''
    changes:
      - run: gpumedic release {{ node.name }}
  - id: read-reason
    title: See why it was taken out of service, and let whoever did that bring it back
    if: node.quarantine.reason == ''
    notes: "{{ node.quarantine.warning }}"
    changes:
      - run: kubectl describe node {{ node.name }}
---
cause: node.drift
title: The node's versions differ from the rest of its pool
for: node
layer: driver
severity: advice
summary: "{{ node.name }} has {{ node.drift[0].text }}"
explanation: >-
  A node that was rebuilt from an old image, or that missed an upgrade, behaves differently from its
  pool. An image may run everywhere but there, and a job that spans nodes may fail only when it gets
  this one.
groupBy: "{{ node.platform.pool }}"
fixes:
  - id: align
    title: Rebuild the node from its pool's image, or install the pool's versions
    notes: If it is meant to differ, give it a pool label of its own.
    changes:
      - run:
          - kubectl drain {{ node.name }} --ignore-daemonsets --delete-emptydir-data
          - "# Replace the machine, or install the pool's versions on it and reboot."
          - kubectl uncordon {{ node.name }}

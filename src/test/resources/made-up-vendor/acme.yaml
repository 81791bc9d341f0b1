vendor: acme
name: Acme
device: XPU
resource: acme.example/xpu
pciId: 1ace
modules: acme_xpu
---
kind: XpuPolicy
group: acme.example
versions: v1
plural: xpupolicies
clusterScoped: true
fixVerbs: patch
---
hostFile: /etc/acme/*/firmware
---
hostCommand: acme-smi
run: [acme-smi, --health]
---
hostSoftware: acme
kernelLog: acme_xpu
---
table: fault-codes
vendor: acme
name: Fault
inKernelLog: 'acme_xpu (?P<device>\S+): fault (?P<code>\w+)'
codes:
  - {code: E7, action: reset, means: its memory failed}
---
id: acme-firmware
title: An XPU refuses the firmware that its policy asks for
for: node
when: "'acme.example/firmware-managed' in node.labels"
steps:
  - ask: Does each XPU run the firmware that the policy asks for?
    layer: driver
    if: node.host.output('acme-smi').text.contains('firmware refused')
    ok: >-
      cluster.objects('XpuPolicy').all(policy,
        node.host.glob('/etc/acme/*/firmware').all(file, file.text.trim() == policy.spec.firmware))
    saw: node.host.glob('/etc/acme/*/firmware').map(file, file.quote)
    otherwise: acme.firmware-refused
---
cause: acme.firmware-refused
title: An XPU refuses the firmware that its policy asks for
for: node
summary: "The XPUs of {{ node.name }} refuse firmware {{ cluster.objects('XpuPolicy')[0].spec.firmware }}"
explanation: The XPUs stay idle until the policy names a firmware that they accept.
fixes:
  - id: keep-firmware
    title: Ask for the firmware that the XPUs run
    changes:
      - target: cluster.objects('XpuPolicy').map(policy, policy.ref)
        patch:
          spec:
            firmware: "{{ node.host.glob('/etc/acme/*/firmware')[0].text.trim() }}"

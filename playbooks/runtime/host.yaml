id: unconfirmed-change
title: A node is about to roll back a change
for: node
# Only a copied file counts: evidence that never looked for it is no reason to suspect a job.
when: [node.probed, "node.host.files.exists(path, path == '/var/lib/gpumedic/pending')"]
steps:
  - ask: Has the last change to its host been confirmed or rolled back?
    layer: runtime
    byHand: cat /var/lib/gpumedic/pending
    ok: "!('/var/lib/gpumedic/pending' in node.host.files)"
    saw:
      source: "{{ node.name }}:/var/lib/gpumedic/pending"
      text: "the job {{ node.host.files['/var/lib/gpumedic/pending'].trim() }} has not finished"
    otherwise: node.change-unconfirmed
---
cause: node.change-unconfirmed
title: A change to the node's host has not been confirmed
for: node
layer: runtime
summary: "{{ node.name }} will roll back a change that gpumedic made and has not confirmed"
explanation: >-
  A node keeps a change to its host only if gpumedic confirms that a new pod has started. Either
  that gpumedic is still running, or it was interrupted. Without the confirmation the node restores
  its files within minutes, or at its next boot, so what it shows now may not last.
fixes:
  - id: restore-now
    title: Roll the change back now
    notes: If someone is still running the fix, wait for it. On the machine that ran it, gpumedic cleanup does the same.
    changes:
      - runOnNode: id=$(cat /var/lib/gpumedic/pending) && sh "/var/lib/gpumedic/jobs/$id/job.sh" decide "$id" restore
---
cause: runtime.handler-fails
title: The handler's binary fails
for: node
layer: runtime
summary: The {{ node.runtime.handler }} runtime on {{ node.name }} fails when {{ node.runtime.name }} runs it, so its pods do not start
explanation: >-
  The handler is configured and its program exists, but the program exits with an error. If it is the
  default handler, no new pod starts on the node, not even a diagnostic one. The usual reasons are a
  damaged installation of the toolkit and a mistake in its config.toml.
fixes:
  - id: find-reason
    title: Run the program by hand, and read what the runtime logged
    notes: If gpumedic made it the default, the earlier files are in /var/lib/gpumedic/jobs, and gpumedic undo prints the commands that restore them.
    changes:
      - runOnNode:
          - nvidia-container-runtime --version
          - journalctl -u {{ node.runtime.service }} -n 30
---
id: handler-cgroups
title: The default handler puts containers outside their pods' cgroups
for: node
when: [node.probed, node.ready, "!node.impaired", node.accelerated, node.runtime.name == 'containerd', node.runtime.handlerNeeded, node.runtime.defaultLacksSystemdCgroup]
steps:
  - ask: Does the default handler use the kubelet's cgroup driver?
    layer: runtime
    byHand: crictl info | grep -e BinaryName -e SystemdCgroup
    ok: "!node.runtime.defaultLacksSystemdCgroup"
    saw:
      source: "{{ node.name }}:{{ node.runtime.name }}"
      text: the kubelet and runc use systemd, and the {{ node.runtime.handler }} handler has SystemdCgroup = false
    otherwise: runtime.cgroup-driver-mismatch

cause: workload.image-pull
title: The pod's image cannot be pulled
for: pod
layer: pod
summary: >-
  {{ pod.topOwner }} cannot pull {{ pod.trouble.image }}{{
  line.matches('(?i)toomanyrequests|429 Too|rate limit') ? ": the registry's rate limit is reached"
  : line.contains('no space left') ? ": the node's disk is full"
  : line.matches('for platform|matching manifest|for architecture') ? ": it has no build for the node's architecture"
  : line.matches('(?i)authoriz|denied|credentials|Forbidden|username') ? ': the registry denies access'
  : line.matches(': not found|(manifest|name) unknown|manifest .*not found') ? ': the registry has no such image'
  : line.contains('x509') ? ": the node does not trust the registry's certificate"
  : '' }}
explanation: >-
  The pod keeps its devices while it waits for the image. The runtime's message shows the reason: a
  wrong name or tag, missing credentials, a rate limit, a registry that the node cannot reach, or a
  disk that is too small for the image.
fixes:
  - id: pull-secret
    title: Give it credentials for the registry
    if: line.matches('(?i)authoriz|denied|credentials|Forbidden|username|toomanyrequests|429 Too|rate limit')
    notes: A registry also denies access to a repository that does not exist, so check the name first.
    changes:
      - run:
          - "# Set REGISTRY_USER and REGISTRY_PASSWORD first."
          - >-
            kubectl create secret docker-registry registry-credentials -n {{ pod.namespace }}
            --docker-server {{ pod.trouble.image.matches('^[^/]*[.:][^/]*/') ? pod.trouble.image.split('/')[0] : 'docker.io' }}
            --docker-username "$REGISTRY_USER" --docker-password "$REGISTRY_PASSWORD"
      - podSpec: {imagePullSecrets: [{name: registry-credentials}]}
  - id: free-disk
    title: Free up or enlarge the node's image disk
    if: line.contains('no space left')
    changes:
      - runOnNode: [df -h /var/lib/containerd /var/lib/containers /var/lib/docker, crictl images]
  - id: reach-registry
    title: Pull it on the node, to see what fails between the node and the registry
    if: line.matches('(?i)no such host|timeout|connection re|unreachable|x509|HTTPS client|context (deadline|canceled)|misbehaving|EOF|50[234] ')
    changes:
      - runOnNode: crictl pull {{ pod.trouble.image }}
  - id: correct-image
    title: Set an image that the node can pull
    changes:
      - run: "# Replace IMAGE with the right image."
      - podSpec: {"{{ pod.container.list }}": [{name: "{{ pod.container.name }}", image: IMAGE}]}
---
cause: workload.host-memory
title: The pod runs out of host memory
for: pod
layer: pod
summary: >-
  {{ pod.topOwner }} {{ pod.trouble.reason == 'Evicted' ? 'was evicted because ' + pod.nodeName + ' ran out of host memory'
  : (pod.trouble.endReason == 'OOMKilled' ? 'is OOMKilled' : 'runs out of host memory')
  + (pod.trouble.memoryLimit == '' ? ' on ' + pod.nodeName + ', with no memory limit' : ' at its memory limit of ' + pod.trouble.memoryLimit) }}
explanation: >-
  This is the node's RAM, not the device's memory, so a larger GPU does not help. A checkpoint
  passes through RAM on its way to the device, each rank and each data loader worker keeps its own
  copy of much of the data, and files in /dev/shm count against the limit too.
saw:
  - text: "container {{ pod.container.name }} has {{ pod.trouble.memoryLimit == '' ? 'no memory limit' : 'a memory limit of ' + pod.trouble.memoryLimit }}"
fixes:
  - id: more-memory
    title: Raise its memory limit to {{ pod.trouble.roomyMemory }}
    if: [pod.trouble.memoryLimit != '', pod.trouble.reason != 'Evicted']
    notes: >-
      Twice the limit is a guess. Once it runs, raise its request to what it uses, or it is the first
      to be evicted when the node runs short.
    changes:
      - podSpec:
          "{{ pod.container.list }}":
            - {name: "{{ pod.container.name }}", resources: {limits: {memory: "{{ pod.trouble.roomyMemory }}"}}}
  - id: more-memory
    title: Request the memory that it uses, so that it gets a node with room
    changes:
      - run: "# Replace AMOUNT with what it needs, such as 64Gi."
      - podSpec:
          "{{ pod.container.list }}":
            - {name: "{{ pod.container.name }}", resources: {requests: {memory: AMOUNT}}}
---
cause: workload.shared-memory
title: The pod's /dev/shm is too small
for: pod
layer: pod
summary: "{{ pod.topOwner }} runs out of shared memory in /dev/shm"
explanation: >-
  Data loader workers, NCCL, Ray and Triton's Python backend pass data through /dev/shm, which is 64
  MiB in a container. Kubernetes has no --shm-size: mount an emptyDir with medium Memory there. What
  the pod keeps in it counts against its memory limit.
saw:
  - text: >-
      {{ cel.bind(mounts, pod.container.mounts.filter(mount, mount.path == '/dev/shm'),
      size(mounts) == 0 ? 'mounts no volume at /dev/shm, so it has the default of 64 MiB'
      : 'mounts volume ' + mounts[0].name + ' at /dev/shm'
      + (has(mounts[0].sizeLimit) ? ', with a size limit of ' + string(mounts[0].sizeLimit.whole / 1048576) + ' MiB' : '')) }}
fixes:
  - id: larger-shm
    title: Mount a memory-backed volume at /dev/shm
    if: "!pod.container.mounts.exists(mount, mount.path == '/dev/shm')"
    notes: What it keeps there counts against its memory limit.
    changes:
      - podSpec:
          volumes: [{name: dev-shm, emptyDir: {medium: Memory}}]
          "{{ pod.container.list }}":
            - {name: "{{ pod.container.name }}", volumeMounts: [{name: dev-shm, mountPath: /dev/shm}]}
  - id: larger-shm
    title: Let /dev/shm grow up to the pod's memory limit
    if: pod.container.mounts.exists(mount, mount.path == '/dev/shm' && (has(mount.sizeLimit) || mount.backing == 'node-disk'))
    changes:
      - podSpec:
          volumes:
            - name: "{{ pod.container.mounts.filter(mount, mount.path == '/dev/shm')[0].name }}"
              emptyDir: {medium: Memory, sizeLimit: null}
  - id: larger-shm
    title: Raise its memory limit, which is also the size of its /dev/shm
    if: [pod.trouble.memoryLimit != '', "pod.container.mounts.exists(mount, mount.path == '/dev/shm' && mount.backing == 'memory')"]
    changes:
      - podSpec:
          "{{ pod.container.list }}":
            - {name: "{{ pod.container.name }}", resources: {limits: {memory: "{{ pod.trouble.roomyMemory }}"}}}
  - id: larger-shm
    title: See what fills /dev/shm
    changes:
      - run: kubectl exec -n {{ pod.namespace }} {{ pod.name }} -c {{ pod.container.name }} -- du -ah /dev/shm
---
cause: workload.probe-too-early
title: A probe kills the pod while it is still loading
for: pod
layer: pod
summary: >-
  The {{ pod.container.probe.field }} of {{ pod.topOwner }} kills it after
  {{ pod.container.probe.deadline }} s, before it has finished starting
explanation: >-
  A model server answers only once it has downloaded, loaded and compiled its model. Each kill starts
  that again. The traceback at the end of its log is only its reply to the kubelet's SIGTERM. A long
  startup probe costs nothing, because it ends at its first success.
fixes:
  - id: wait-longer
    title: "Let its startup probe wait {{ pod.container.probe.deadline < 900 ? 'half an hour' : 'twice as long' }}"
    if: pod.container.probe.field == 'startupProbe'
    changes:
      - podSpec:
          "{{ pod.container.list }}":
            - name: "{{ pod.container.name }}"
              startupProbe:
                failureThreshold: "{{ (pod.container.probe.deadline < 900 ? 1800 : 2 * pod.container.probe.deadline) / pod.container.probe.period }}"
  - id: wait-longer
    title: Add a startup probe, to delay the liveness probe until it has loaded
    if: has(pod.container.probe.asStartupProbe)
    changes:
      - podSpec:
          "{{ pod.container.list }}":
            - {name: "{{ pod.container.name }}", startupProbe: "{{ pod.container.probe.asStartupProbe }}"}
  - id: wait-longer
    title: Start its liveness probe half an hour later
    notes: A startupProbe with the same check is better, because it ends at its first success.
    changes:
      - podSpec:
          "{{ pod.container.list }}":
            - {name: "{{ pod.container.name }}", livenessProbe: {initialDelaySeconds: "{{ pod.container.probe.deadline + 1800 }}"}}
---
cause: workload.evicted-for-disk
title: The pod runs out of ephemeral storage
for: pod
layer: pod
summary: >-
  {{ pod.topOwner }}
  {{ line.contains('limit') ? 'was evicted because it exceeds its ephemeral-storage limit' : (pod.trouble.reason == 'Evicted' ? 'was evicted' : 'fails') + ' because the disk of ' + pod.nodeName + ' is full' }}
explanation: >-
  What a container writes outside a persistent volume lands on the node's own disk, and a model's
  weights can fill that. Each new pod downloads them again, so it may look healthy until it is
  evicted too. Hugging Face libraries download to HF_HUB_CACHE, and Ollama to OLLAMA_MODELS.
fixes:
  - id: raise-limit
    title: Double the size limit of its emptyDir
    if: pod.container.mounts.exists(mount, has(mount.sizeLimit) && line.contains('"' + mount.name + '"'))
    changes:
      - podSpec:
          volumes: >-
            {{ pod.container.mounts.filter(mount, has(mount.sizeLimit) && line.contains('"' + mount.name + '"')).slice(0, 1)
            .map(mount, {'name': dyn(mount.name), 'emptyDir': dyn({'sizeLimit': string(mount.sizeLimit.whole / 524288) + 'Mi'})}) }}
  - id: raise-limit
    title: Double its ephemeral-storage limit
    if: ["line.matches('local (ephemeral )?storage')", "'ephemeral-storage' in pod.container.limits"]
    changes:
      - podSpec:
          "{{ pod.container.list }}":
            - name: "{{ pod.container.name }}"
              resources: {limits: {ephemeral-storage: "{{ (pod.container.limits['ephemeral-storage'].whole - 1) / 536870912 + 1 }}Gi"}}
  - id: download-to-volume
    title: Have it download to the volume that it mounts
    if: pod.container.mounts.exists(mount, mount.backing in ['claim', 'host-path'] && !mount.path.matches('^/(dev|etc|sys|proc|run|var/run|usr)(/|$)'))
    notes: This works for programs that download from Hugging Face. Check that the volume is writable and has room.
    changes:
      - podSpec:
          "{{ pod.container.list }}":
            - name: "{{ pod.container.name }}"
              env: >-
                {{ ['HF_HUB_CACHE', 'HUGGINGFACE_HUB_CACHE'].map(name, {'name': name, 'value': pod.container.mounts.filter(mount,
                mount.backing in ['claim', 'host-path'] && !mount.path.matches('^/(dev|etc|sys|proc|run|var/run|usr)(/|$)'))[0].path}) }}
  - id: download-to-volume
    title: Give it a volume of its own for downloads
    notes: This works for programs that download from Hugging Face, and needs a default StorageClass.
    changes:
      - run: "# Replace SIZE with the size of its downloads, such as 200Gi."
      - podSpec:
          volumes:
            - name: model-cache
              ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: SIZE}}}}}
          "{{ pod.container.list }}":
            - name: "{{ pod.container.name }}"
              env: [{name: HF_HUB_CACHE, value: /model-cache}, {name: HUGGINGFACE_HUB_CACHE, value: /model-cache}]
              volumeMounts: [{name: model-cache, mountPath: /model-cache}]
---
cause: workload.library-path
title: The pod's library path does not include the node's driver
for: pod
layer: pod
summary: >-
  {{ pod.topOwner }} has its device, but {{ line.matches(' -l|cannot found') ? "its compiler does not find the driver's library"
  : line.matches('(?i)stub|\\b34\\b') ? "loads CUDA's stub library in place of the driver"
  : line.matches('(?i)combination|mismatch|compat(ibility|_?not)|\\b80[34]\\b') ? "loads a compatibility library that does not match the node's driver"
  : 'its LD_LIBRARY_PATH is missing /usr/local/nvidia/lib64, where GKE mounts the driver' }}
explanation: >-
  libcuda must be the node's own. The loader searches LD_LIBRARY_PATH first, so a stubs or compat
  folder there wins over the driver. GKE only mounts the driver at /usr/local/nvidia, so there the
  variable must include that folder. A value in the pod's spec replaces the image's whole value.
saw:
  - text: >-
      {{ size(pod.container.visibility.libraryPath) > 0 ? 'LD_LIBRARY_PATH=' + pod.container.visibility.libraryPath.join(':')
      : 'its spec sets no LD_LIBRARY_PATH, so image ' + pod.trouble.image + ' decides' }}
fixes:
  - id: correct-path
    title: Tell the linker where the driver's library is
    if: line.matches(' -l|cannot found')
    notes: This replaces the image's own LIBRARY_PATH. The stubs folder serves only the linker, and the program still loads the driver.
    changes:
      - podSpec:
          "{{ pod.container.list }}":
            - name: "{{ pod.container.name }}"
              env: >-
                {{ [{'name': 'LIBRARY_PATH', 'value': (['/usr/local/nvidia/lib64', '/usr/local/cuda/lib64/stubs']
                + ('LIBRARY_PATH' in pod.container.env ? [pod.container.env['LIBRARY_PATH']] : [])).join(':')}]
                + (line.contains('cannot found') ? [{'name': 'TRITON_LIBCUDA_PATH', 'value': '/usr/local/nvidia/lib64'}] : []) }}
  - id: correct-path
    title: Put the driver's folder first in LD_LIBRARY_PATH, with no stubs or compat folder
    notes: >-
      {{ size(pod.container.visibility.libraryPath) > 0 ? '' : "This replaces the image's own LD_LIBRARY_PATH. Add any other folder that the image needs." }}
    changes:
      - podSpec:
          "{{ pod.container.list }}":
            - name: "{{ pod.container.name }}"
              env:
                - name: LD_LIBRARY_PATH
                  value: >-
                    {{ (['/usr/local/nvidia/lib64'] + (size(pod.container.visibility.libraryPath) == 0 ? ['/usr/local/cuda/lib64']
                    : pod.container.visibility.libraryPath.filter(folder, !folder.matches('/(stubs|compat)(/|$)|^/usr/local/nvidia/lib64$')))).join(':') }}
---
cause: workload.devices-hidden
title: The pod's own environment hides its devices
for: pod
layer: pod
summary: >-
  {{ pod.topOwner }} sets {{ pod.container.visibility.hiding }}, which hides
  {{ size(pod.container.visibility.hidingAll) > 0 ? 'the' : 'some of the' }}
  {{ pod.container.devices == 1 ? 'device' : 'devices' }} that it was given
explanation: >-
  Kubernetes gives a container only its own devices, numbered from 0, so it needs no variable to
  choose among them. A device number copied from a shared host does not exist there, and an empty
  value hides everything. Some frameworks then fail, and others run slowly on the CPU.
saw:
  - text: >-
      {{ pod.container.visibility.hiding.map(name, name + '="' + pod.container.env[name] + '"') }}{{
      pod.container.devices > 0 ? ', in a container with ' + count(pod.container.devices, 'device') : '' }}
fixes:
  - id: unset
    title: Remove {{ pod.container.visibility.hiding }} from its environment
    changes:
      - podSpec:
          "{{ pod.container.list }}":
            - name: "{{ pod.container.name }}"
              env: "{{ pod.container.visibility.hiding.map(name, {'name': name, '$patch': 'delete'}) }}"
---
cause: workload.too-few-devices
title: The pod uses more devices than it requests
for: pod
layer: pod
summary: >-
  {{ pod.topOwner }}
  {{ pod.container.ranks.count > pod.container.devices && pod.container.ranks.count > 1 ? 'starts ' + count(pod.container.ranks.count, 'rank') : 'uses a device that it does not have' }}{{ pod.container.devices > 0 ? ' but requests only ' + count(pod.container.devices, 'device') : size(pod.devices) == 0 && has(pod.node) && !pod.node.usesDra ? ', since it requests none' : '' }}
explanation: >-
  A container sees only the devices that it requests, numbered from 0, however many the node has.
  Each rank needs one of its own. Request as many as the launcher starts, start fewer, or stop using
  a device such as cuda:1 in the code or the checkpoint.
saw:
  - text: >-
      container {{ pod.container.name }} requests
      {{ pod.container.devices > 0 ? string(pod.container.devices) + ' ' + pod.container.resource : 'no device by a resource name' }}{{ pod.container.ranks.option == '' ? '' : ', and its command says ' + pod.container.ranks.option }}
fixes:
  - id: more-devices
    title: Request {{ count(pod.container.ranks.count, 'device') }}
    if:
      - pod.container.devices > 0 && pod.container.ranks.count > pod.container.devices
      - has(pod.node) && pod.node.allocatableDevices >= pod.container.ranks.count
    changes:
      - podSpec:
          "{{ pod.container.list }}":
            - name: "{{ pod.container.name }}"
              resources:
                limits: {"{{ pod.container.resource }}": "{{ string(pod.container.ranks.count) }}"}
                requests: {"{{ pod.container.resource }}": "{{ string(pod.container.ranks.count) }}"}
  - id: fewer-ranks
    title: Start only {{ count(pod.container.devices, 'rank') }}
    if: has(pod.container.ranks.lowered)
    notes: The model must then fit on fewer devices.
    changes:
      - podSpec: {"{{ pod.container.list }}": ["{{ pod.container.ranks.lowered }}"]}
  - id: more-devices
    title: Request as many devices as it uses
    if: pod.container.devices > 0
    changes:
      - run: "# Replace COUNT with the number of devices that it uses."
      - podSpec:
          "{{ pod.container.list }}":
            - name: "{{ pod.container.name }}"
              resources: {limits: {"{{ pod.container.resource }}": COUNT}, requests: {"{{ pod.container.resource }}": COUNT}}
  - id: more-devices
    title: Request one {{ pod.node.vendor.resource }}
    if: [size(pod.devices) == 0, has(pod.node), pod.node.allocatableDevices > 0, "!pod.node.usesDra"]
    notes: Each replica then needs a device of its own. To share one between pods, turn on the device plugin's time-slicing.
    changes:
      - podSpec:
          "{{ pod.container.list }}":
            - name: "{{ pod.container.name }}"
              resources: {limits: {"{{ pod.node.vendor.resource }}": "1"}}
  - id: more-devices
    title: Check its device requests, and request as many as it uses
    changes:
      - run: kubectl describe pod -n {{ pod.namespace }} {{ pod.name }}

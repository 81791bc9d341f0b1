# From the GPU Operator's support matrix, release notes and security page, the charts' values,
# NVIDIA's CUDA compatibility guide, and the GPUs that each release of its open kernel module lists.
# A range is FIRST..LAST, and either end may be left out.
table: compatibility
vendor: nvidia
date: "2026-12"
newest: {driver: "595", operator: "26.7", toolkit: "1.20"}
operatorReleases: ["24.3", "24.6", "24.9", "25.3", "25.10", "26.3", "26.7"]
defaultDrivers:
  - {operator: 24.9.2..24.9.2, driver: "550"}
  - {operator: 25.3.4..26.3.3, driver: "580"}
  - {operator: 26.7..26.7, driver: 595.91.07}
imageApi: '(?:cuda[:-]?|\bcu)(1\d)\.?\d'
rules:
  - model: '(?i)\b(V100S?|P100|P40?|P6|M60|M40|M10|M6|GV100|GP100|TITAN.(V|Xp?)|GTX.(9|10)\d\d|Quadro.[PM]\d+)\b|^(maxwell|pascal|volta)$'
    needs: {part: driver, range: ..580}
    effect: breaks
    why: 580 is the last driver branch for Maxwell, Pascal and Volta GPUs
  - model: '(?i)\b(K[248]0[mcsx]?|K520)\b|^kepler$'
    needs: {part: driver, range: ..470}
    effect: breaks
    why: 470 is the last driver branch for Kepler GPUs
  - model: '(?i)\b(H100|RTX.40[5-9]0|ada|hopper)\b'
    needs: {part: driver, range: 520..}
    effect: breaks
    why: Ada and Hopper GPUs need driver 520 or later
  - model: '(?i)\b(L40?|H800)\b'
    needs: {part: driver, range: 525..}
    effect: breaks
    why: the L4, L40 and H800 need driver 525 or later
  - model: '(?i)\b(L40S|L20?|H20|G?H200|H[18]00.NVL)\b'
    needs: {part: driver, range: 535..}
    effect: breaks
    why: no driver before 535 supports the L40S, L2, L20, H20, H200, GH200 or the NVL cards
  - model: '(?i)\b(G?B200|RTX.50[5-9]0|blackwell)\b'
    needs: {part: driver, range: 570..}
    effect: breaks
    why: Blackwell GPUs need driver 570 or later
  - model: '(?i)\bB200\b'
    when: {part: driver, range: 570..}
    needs: {part: driver, range: 570.133.20..}
    effect: unsupported
    why: NVIDIA supports the HGX B200 from driver 570.133.20
  # The workstation editions run on 570. The clouds' names for the Server Edition are shorter.
  - model: '(?i)RTX.PRO.(6000.*Server|Server.6000|6000$)'
    needs: {part: driver, range: 575.57.08..}
    effect: breaks
    why: the RTX PRO 6000 Server Edition needs driver 575.57.08 or later
  - model: '(?i)\b(G?B300|GB10)\b'
    needs: {part: driver, range: 580..}
    effect: breaks
    why: the B300, GB300 and GB10 need driver 580 or later
  - {when: {part: api, range: 11..11}, needs: {part: driver, range: 450..}, effect: breaks, why: "images there use CUDA 11, which needs driver 450 or later"}
  - {when: {part: api, range: 12..12}, needs: {part: driver, range: 525..}, effect: breaks, why: "images there use CUDA 12, which needs driver 525 or later"}
  - {when: {part: api, range: 13..}, needs: {part: driver, range: 580..}, effect: breaks, why: "images there use CUDA 13, which needs driver 580 or later"}
  - when: {part: toolkit-image, range: 1.18..}
    needs: {part: operator, range: 25.10..}
    effect: breaks
    why: toolkit images from 1.18 have no bash, which operators before 25.10 start them with
  - when: {part: containerd, range: 2..}
    needs: {part: toolkit, range: 1.17.4..}
    effect: unsupported
    why: a toolkit before 1.17.4 cannot read the configuration format of containerd 2
  - {when: {part: kubernetes, range: 1.32..1.32}, needs: {part: operator, range: 25.3..}, effect: unsupported, why: Kubernetes 1.32 needs operator 25.3.0 or later}
  - {when: {part: kubernetes, range: 1.33..1.33}, needs: {part: operator, range: 25.3.1..}, effect: unsupported, why: Kubernetes 1.33 needs operator 25.3.1 or later}
  - {when: {part: kubernetes, range: 1.34..1.35}, needs: {part: operator, range: 25.10..}, effect: unsupported, why: Kubernetes 1.34 and later need operator 25.10.0 or later}
  - {when: {part: kubernetes, range: 1.36..}, needs: {part: operator, range: 26.3.2..}, effect: unsupported, why: Kubernetes 1.36 and later need operator 26.3.2 or later}
  - {when: {part: containerd, range: 2.2..}, needs: {part: operator, range: 26.3..}, effect: unsupported, why: containerd 2.2 and later need operator 26.3.0 or later}
  - {when: {part: ubuntu, range: 24.04..}, needs: {part: operator, range: 25.3..}, effect: unsupported, why: Ubuntu 24.04 and later need operator 25.3.0 or later}
  - {when: {part: operator, range: 26.7..26.7}, needs: {part: kubernetes, range: 1.33..1.36}, effect: unsupported, why: operator 26.7 supports Kubernetes 1.33 to 1.36}
  - {when: {part: operator, range: 26.7..26.7}, needs: {part: containerd, range: ..2.3}, effect: unsupported, why: operator 26.7 supports containerd up to 2.3}
  - {when: {part: operator, range: 26.7..26.7}, needs: {part: ubuntu, range: 22.04..26.04}, effect: unsupported, why: operator 26.7 supports Ubuntu 22.04 to 26.04}
  - {needs: {part: operator, range: 26.3..}, effect: warning, why: NVIDIA no longer supports operator 25.10 and older}
  - {needs: {part: toolkit, range: 1.16.2..}, effect: warning, why: it is missing the fixes for CVE-2024-0132 and CVE-2024-0133 (toolkit 1.16.2)}
  - {needs: {part: toolkit, range: 1.17.0..}, effect: warning, why: it is missing the fix for CVE-2024-0134 (toolkit 1.17.0)}
  - {needs: {part: toolkit, range: 1.17.3..}, effect: warning, why: it is missing the fixes for CVE-2024-0135 to CVE-2024-0137 (toolkit 1.17.3)}
  - {needs: {part: toolkit, range: 1.17.4..}, effect: warning, why: it is missing the fix for CVE-2025-23359 (toolkit 1.17.4)}
  - {needs: {part: toolkit, range: 1.17.8..}, effect: warning, why: it is missing the fixes for the critical CVE-2025-23266 and for CVE-2025-23267 (toolkit 1.17.8)}
  - {needs: {part: operator, range: 25.3.2..}, effect: warning, why: the toolkit that it ships is missing the fix for the critical CVE-2025-23266 (operator 25.3.2)}
---
table: model-labels
vendor: nvidia
labels: [nvidia.com/gpu.family, cloud.google.com/gke-accelerator, karpenter.k8s.aws/instance-gpu-name, eks.amazonaws.com/instance-gpu-name]
# From pci.ids of 2023-04-11. Later families are left out, since their rules go by the model.
pciFamilies:
  kepler: '0f[c-f].|10[0-3].|11[89a-f].|12[89ab].'
  maxwell: '13[4-9a-f].|14[0-3].|16[1-6].|17[4-9a-f].'
  pascal: '15f.|172.|1[bc]..|1d[0-5].'
  volta: '1d[89a-f].'
  turing: '1[ef]..|21[89a-d].'
  ampere: '20[89a-f].|22[0-7].|2[45]..'

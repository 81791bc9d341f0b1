table: device-tests
vendor: nvidia

# It needs only Python's standard library and the driver's own libraries, so one small image serves
# every driver and every GPU from Maxwell on. Each device gets a process of its own: a process sees
# only one MIG instance, and one device's crash must not spoil the next.
quick:
  does: computes a million values on each device, and checks them on the CPU
  image: docker.io/library/python:3.12-slim
  command: |
    export PATH="$PATH:/usr/local/nvidia/bin"
    export LD_LIBRARY_PATH="${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}/usr/local/nvidia/lib64"
    command -v python3 >/dev/null || { echo 'The image has no python3.'; exit 127; }
    report() { printf '%s\t%s\t%s\n' "$1" "$2" "$(printf %s "$3" | tail -n 1)"; }
    compute() {
      [ -n "$1" ] || return 0
      uuid=${1##*UUID: }
      said=$(CUDA_VISIBLE_DEVICES=${uuid%?} timeout -k 5 120 python3 -c "$COMPUTATION" 2>&1 </dev/null)
      case $? in
        0) report passed "$1" "$said" ;;
        3) report failed "$1" "$said" ;;
        124 | 137) report failed "$1" 'the computation did not end in 2 minutes' ;;
        *) report untested "$1" "$said" ;;
      esac
    }
    nvidia-smi -L 2>&1 | {
      whole=
      while read -r line; do
        case $line in
          GPU*UUID:*) compute "$whole"; whole=$line ;;
          MIG*UUID:*) whole=; compute "$line" ;;
          *'device handle for '*) device=${line#*handle for }; report failed "${device%%: *}" "$line" ;;
          *) printf '%s\n' "$line" ;;
        esac
      done
      compute "$whole"
    }
  env:
    NVIDIA_DRIVER_CAPABILITIES: compute,utility
    COMPUTATION: |
      import array, ctypes, os, sys

      COUNT, ROUNDS, FACTOR, ADDEND, MASK = 1 << 20, 20000, 1664525, 1013904223, 0xFFFFFFFF
      KERNEL = """
      .version 6.0
      .target sm_50
      .address_size 64
      .visible .entry mix(.param .u64 values) {
        .reg .pred more;
        .reg .u32 block, thread, index, x, round, low;
        .reg .u64 base, at;
        .reg .f32 real;
        ld.param.u64 base, [values];
        mov.u32 block, %%ctaid.x;
        mov.u32 thread, %%tid.x;
        mad.lo.u32 index, block, 256, thread;
        mad.wide.u32 at, index, 4, base;
        ld.global.u32 x, [at];
        mov.u32 round, 0;
      again:
        mad.lo.u32 x, x, %d, %d;
        add.u32 round, round, 1;
        setp.lt.u32 more, round, %d;
        @more bra again;
        shr.u32 low, x, 21;
        cvt.rn.f32.u32 real, low;
        fma.rn.f32 real, real, real, real;
        cvt.rzi.u32.f32 low, real;
        xor.b32 x, x, low;
        st.global.u32 [at], x;
        ret;
      }
      """ % (FACTOR, ADDEND, ROUNDS)
      driver = ctypes.CDLL("libcuda.so.1")

      def fail(why):
          print(why)
          sys.exit(3)

      def call(name, *arguments):
          status = getattr(driver, name)(*arguments)
          if status:
              error = ctypes.c_char_p()
              driver.cuGetErrorName(status, ctypes.byref(error))
              fail("%s failed with %s (%d)" % (name, (error.value or b"an error").decode(), status))

      given = array.array("I", os.urandom(4 * COUNT))
      got = array.array("I", bytes(4 * COUNT))
      size, device, memory = ctypes.c_size_t(4 * COUNT), ctypes.c_int(), ctypes.c_uint64()
      context, module, kernel = ctypes.c_void_p(), ctypes.c_void_p(), ctypes.c_void_p()
      call("cuInit", 0)
      call("cuDeviceGet", ctypes.byref(device), 0)
      call("cuDevicePrimaryCtxRetain", ctypes.byref(context), device)
      call("cuCtxSetCurrent", context)
      call("cuModuleLoadData", ctypes.byref(module), KERNEL.encode())
      call("cuModuleGetFunction", ctypes.byref(kernel), module, b"mix")
      call("cuMemAlloc_v2", ctypes.byref(memory), size)
      call("cuMemcpyHtoD_v2", memory, ctypes.c_void_p(given.buffer_info()[0]), size)
      parameters = (ctypes.c_void_p * 1)(ctypes.addressof(memory))
      call("cuLaunchKernel", kernel, COUNT // 256, 1, 1, 256, 1, 1, 0, None, parameters, None)
      call("cuCtxSynchronize")
      call("cuMemcpyDtoH_v2", ctypes.c_void_p(got.buffer_info()[0]), memory, size)

      # All the rounds together are one multiplication and one addition.
      factor, addend = 1, 0
      for _ in range(ROUNDS):
          factor, addend = factor * FACTOR & MASK, (addend * FACTOR + ADDEND) & MASK
      wrong = 0
      for start, result in zip(given, got):
          x = (start * factor + addend) & MASK
          wrong += result != x ^ ((x >> 21) * ((x >> 21) + 1))
      if wrong:
          fail("%d of %d results are wrong" % (wrong, COUNT))
      print("all %d results are right" % COUNT)

diagnostic:
  does: runs "dcgmi diag -r 3", which puts the devices under full load
  image: nvcr.io/nvidia/cloud-native/dcgm:4.6.0-1-ubuntu24.04
  command: nv-hostengine && dcgmi diag -r 3 -j
  capabilities: [SYS_ADMIN]
  minutes: 15
  prints: dcgm-diag

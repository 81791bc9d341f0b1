package dev.gpumedic.facts.driver;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.facts.model.HostFacts;
import dev.gpumedic.facts.model.Vendor;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The status files by which the Rebellions device plugin judges each NPU. Only 0 is healthy. */
final class NpuStatus {
  private static final Pattern FILE = Pattern.compile("/sys/class/rebellions/(rbln\\d+)/status");

  private NpuStatus() {}

  /** Busy and initialising are states that pass, so they count only while an NPU is withheld. */
  static List<DeviceFault> faults(HostFacts host, boolean withheld) {
    List<DeviceFault> found = new ArrayList<>();
    new TreeMap<>(host.files())
        .forEach(
            (path, content) -> {
              Matcher file = FILE.matcher(path);
              String status = content.strip();
              if (file.matches() && status.matches(withheld ? "[1-9]" : "[3-9]")) {
                found.add(
                    new DeviceFault(
                        file.group(1),
                        "its status is " + status + ", not 0",
                        Vendor.Recovery.REBOOT,
                        new Quote(host.source(path), status)));
              }
            });
    return found;
  }
}

package dev.gpumedic.facts.fabric;

import dev.gpumedic.evidence.Quote;
import dev.gpumedic.facts.model.HostFacts;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A port of an InfiniBand, RoCE or EFA card, as sysfs shows it. */
record RdmaPort(
    String name, String source, String state, String physical, String rate, String linkLayer) {
  static final String FOLDER = "/sys/class/infiniband";
  private static final Pattern NUMBER = Pattern.compile("\\d+(\\.\\d+)?");

  /** Unknown if the host script did not look for them. */
  static List<RdmaPort> of(HostFacts host) {
    return host.glob(FOLDER + "/*/ports/*/state").stream().map(RdmaPort::read).toList();
  }

  boolean active() {
    return state.contains("ACTIVE");
  }

  /** It has a cable and a signal, and no subnet manager has set it up. */
  boolean awaitsSubnetManager() {
    return state.contains("INIT");
  }

  boolean infiniBand() {
    return linkLayer.equals("InfiniBand");
  }

  /** In Gb/s; 0 if it is not known. */
  double speed() {
    Matcher number = NUMBER.matcher(rate);
    return number.lookingAt() ? Double.parseDouble(number.group()) : 0;
  }

  Quote quote(String comparison) {
    String shown = active() ? "runs at " + rate : "is " + word(state) + " (" + word(physical) + ")";
    return new Quote(source, name + " " + shown + "; " + comparison);
  }

  private static String word(String numbered) {
    return numbered.substring(numbered.indexOf(':') + 1).strip();
  }

  /** The kernel refuses to give the rate of some ports that are down, so only the state must be. */
  private static RdmaPort read(HostFacts.File state) {
    String folder = state.path().substring(0, state.path().lastIndexOf('/'));
    HostFacts host = state.host();
    return new RdmaPort(
        folder.substring(FOLDER.length() + 1).replace("/ports/", " port "),
        host.source(folder),
        state.text().strip(),
        copied(host, folder + "/phys_state"),
        copied(host, folder + "/rate"),
        copied(host, folder + "/link_layer"));
  }

  private static String copied(HostFacts host, String path) {
    return host.evidence().files().getOrDefault(path, "").strip();
  }
}

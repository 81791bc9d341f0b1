package dev.gpumedic.facts.model;

import dev.gpumedic.support.Fact;
import java.util.List;
import java.util.regex.Pattern;

/** A function on the PCI bus. */
public record PciDevice(
    @Fact("Its address, such as 0000:17:00.0") String address,
    @Fact("Its vendor id, such as 10de") String vendor,
    @Fact("Its device id, such as 2330") String device,
    @Fact("Its class, such as 030200") String type,
    @Fact("The driver that holds it, or empty") String driver) {

  private static final Pattern LINE =
      Pattern.compile("(?m)^(\\S+) 0x(\\w{4}) 0x(\\w{4}) 0x(\\w{6}) (\\S+)");

  public static List<PciDevice> parse(String listing) {
    return LINE.matcher(listing)
        .results()
        .map(
            line ->
                new PciDevice(
                    line.group(1),
                    line.group(2),
                    line.group(3),
                    line.group(4),
                    line.group(5).equals("-") ? "" : line.group(5)))
        .toList();
  }

  /** A display controller, an accelerator or a co-processor; not a card's audio or USB function. */
  public boolean computes() {
    return type.startsWith("03") || type.startsWith("12") || type.startsWith("0b40");
  }

  @Override
  public String toString() {
    return "%s [%s:%s] (%s)"
        .formatted(address, vendor, device, driver.isEmpty() ? "no driver" : driver);
  }
}

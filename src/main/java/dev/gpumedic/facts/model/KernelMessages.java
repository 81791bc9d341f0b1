package dev.gpumedic.facts.model;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts each of the kernel's messages on one line, so that a phrase matches wherever it was cut. */
final class KernelMessages {
  /** A line break as /dev/kmsg and syslog escape it, with the tag that the module repeats. */
  private static final Pattern ESCAPED =
      Pattern.compile("(?:\\\\x0a|\\\\n|#012) {0,40}(?:[A-Z]{3,10}: {1,8})?");

  /** dmesg and journalctl indent the later lines of a message. */
  private static final Pattern INDENTED = Pattern.compile("\\s+[A-Z]{3,10}: +");

  private KernelMessages() {}

  static String joined(String log) {
    StringBuilder joined = new StringBuilder();
    boolean open = false;
    for (String line : ESCAPED.matcher(log).replaceAll(" ").lines().toList()) {
      Matcher indent = INDENTED.matcher(line);
      if (open && indent.lookingAt()) {
        joined.setLength(joined.length() - 1);
        joined.append(' ').append(line.substring(indent.end()).strip());
      } else {
        // Where every line is indented, as in a ticket, only one with a time begins a message.
        open = !line.isBlank() && !indent.lookingAt();
        joined.append(line.stripTrailing());
      }
      joined.append('\n');
    }
    return joined.toString();
  }
}

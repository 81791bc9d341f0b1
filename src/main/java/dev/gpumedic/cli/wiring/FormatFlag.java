package dev.gpumedic.cli.wiring;

import picocli.CommandLine;

/** Reads the value of {@code -o}, in any case. */
final class FormatFlag implements CommandLine.ITypeConverter<Options.Format> {
  static final String FORMATS = "text, json, yaml, markdown, junit or prometheus";

  @Override
  public Options.Format convert(String text) {
    for (Options.Format format : Options.Format.values()) {
      if (format.name().equalsIgnoreCase(text)) {
        return format;
      }
    }
    throw new CommandLine.TypeConversionException(
        "\"" + text + "\" is not a format; use " + FORMATS);
  }
}

package dev.gpumedic.change.host;

import dev.gpumedic.change.FileEdit;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.document.Malformed;
import dev.gpumedic.support.document.Toml;
import dev.gpumedic.support.document.Tree;
import java.util.List;

/** Sets keys in a TOML file, or in a Go template of one, and leaves every other byte as it is. */
public record TomlEdit(@Override String path, List<FileSetting> settings) implements FileEdit {
  @Override
  public String apply(String before) {
    String mark = before.startsWith("\uFEFF") ? "\uFEFF" : "";
    String text = before.substring(mark.length());
    Tree wanted;
    try {
      wanted = FileSetting.made(parse(text), settings);
    } catch (Malformed malformed) {
      throw Failure.notDone(
          path + " is not valid TOML (" + malformed.getMessage() + "); fix it by hand first.");
    }
    try {
      for (FileSetting setting : settings) {
        text = setting.holdsIn(parse(text)) ? text : new TomlLines(text, plain(text)).with(setting);
      }
      if (parse(text).equals(wanted)) {
        return mark + text;
      }
    } catch (Malformed malformed) {
      throw unsafe();
    }
    throw unsafe();
  }

  private Failure unsafe() {
    return Failure.notDone(
        path
            + " writes these settings in a form that cannot be edited safely, such as an inline table; edit it by hand.");
  }

  private Tree parse(String text) {
    return Toml.read(plain(text));
  }

  private String plain(String text) {
    return path.endsWith(".tmpl") ? Toml.withoutActions(text) : text;
  }
}

package dev.gpumedic.support.document;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks the record that the playbook documents {@code table: NAME} bind to. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Table {
  /** The table's name. */
  String value();

  /** Whether it is read from {@link Tables#BUILT_IN}, so that a user's document is refused. */
  boolean fixed() default false;
}

package dev.laneway.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import com.typesafe.config.ConfigException;
import dev.laneway.sdk.SetupException;
import java.nio.file.InvalidPathException;
import java.util.function.Consumer;

/** A plugin takes damaged settings, or refuses them in a way that tells the operator what to change. */
public final class SettingsFuzz {
    private SettingsFuzz() {}

    /** The reader gets the section as JSON, and must connect to nothing that it names. */
    public static void run(String section, String sample, Consumer<String> reader) throws InterruptedException {
        reader.accept(sample);

        assertThat(Fuzz.run(100, mutator -> mutator.json(sample), settings -> {
                    try {
                        reader.accept(settings);
                        return "taken";
                    } catch (SetupException refusal) {
                        assertThat(refusal.getMessage()).contains(section).doesNotContain("Exception");
                    } catch (ConfigException | InvalidPathException namesItsKeyOrValue) {
                        return "refused";
                    } catch (IllegalArgumentException failure) {
                        // The gateway refuses such a key before any plugin sees it.
                        if (!String.valueOf(failure.getMessage()).contains("is not declared")) {
                            throw failure;
                        }
                    }
                    return "refused";
                }))
                .containsExactly("refused", "taken");
    }
}

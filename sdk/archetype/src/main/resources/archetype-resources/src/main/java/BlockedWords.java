package ${package};

import com.typesafe.config.Config;
import dev.laneway.sdk.PluginConfig;
import dev.laneway.sdk.filter.*;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Locale;

/** Refuses a message that holds one of the configured words. To see replies too, implement {@link ReplyFilter}. */
public final class BlockedWords implements Filter {
    private final List<String> words;

    @Inject
    BlockedWords(@PluginConfig Config config) {
        words = config.getStringList("words");
    }

    @Override
    public FilterResult onMessage(FilteredMessage message) {
        String text = message.text().toLowerCase(Locale.ROOT);
        for (String word : words) {
            if (text.contains(word.toLowerCase(Locale.ROOT))) {
                return FilterResult.refuse("Messages with the word \"" + word + "\" are not passed on.");
            }
        }
        return FilterResult.pass(message); // To change it, pass message.withText(...).
    }
}

package dev.laneway.gateway.openclaw;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** The bots. Each is written out in full, so that none inherits in Laneway what it did not in OpenClaw. */
final class Channels {
    static final List<String> KNOWN = List.of("telegram", "discord", "slack", "signal", "imessage");

    private final Secrets secrets;
    private final List<Account> accounts = new ArrayList<>();

    Channels(Source root, Secrets secrets) {
        this.secrets = secrets;
        for (Source section : root.at("channels").members()) {
            if (section.name().equals("whatsapp")) {
                section.leaveOut("OpenClaw links a device, and Laneway needs a number on Meta's Cloud API");
            } else if (!KNOWN.contains(section.name())) {
                if (!List.of("defaults", "modelByChannel").contains(section.name())) {
                    section.leaveOut("Laneway has no such channel");
                }
            } else if (!section.isSection() || section.at("enabled").isOff() || isPluginOff(root, section)) {
                section.leaveOut("it is switched off");
            } else {
                addAccounts(root, section.use());
            }
        }
    }

    /** The bots that are carried over. */
    List<Account> accounts() {
        return accounts;
    }

    void writeTo(Target channels, Bindings bindings) {
        for (Account account : accounts) {
            Target section = channels.at(account.channel());
            boolean isAlone = accounts.stream()
                    .noneMatch(other -> other.channel().equals(account.channel())
                            && !other.name().equals(Account.DEFAULT));
            Target bot = isAlone ? section : section.at("accounts", account.name());
            writeLogin(account, bot);
            if (account.channel().equals("telegram")) {
                bot.putIfPresent("apiUrl", account.at("apiRoot").text(Models::isAddress));
                account.at("webhookUrl").leaveOut("Laneway polls, unless its own webhookUrl leads to /hooks/telegram");
            }
            account.at("proxy").leaveOut("set HTTPS_PROXY in the gateway's environment");
            Access access = new Access(account);
            bindings.closeWhatIsUnbound(account, access);
            access.writeTo(bot);
            Source streaming = account.at("streaming");
            bot.putIfPresent(
                    "streaming",
                    (streaming.isSection() ? streaming.at("mode") : streaming).oneOf("off", "partial", "block"));
        }
    }

    private void addAccounts(Source root, Source section) {
        List<Source> entries = new ArrayList<>(section.at("accounts").members());
        boolean hasOwnBot = entries.isEmpty() || hasLogin(section);
        if (hasOwnBot && entries.stream().noneMatch(own -> Agents.id(own.name()).equals(Account.DEFAULT))) {
            entries.addFirst(section.at("accounts", Account.DEFAULT));
        }
        Set<String> names = new HashSet<>();
        for (Source own : entries) {
            Account account = new Account(root, section, own.use());
            if (own.at("enabled").isOff()) {
                own.leaveOut("it is switched off");
            } else if (!account.name().matches(Agents.ID) || !names.add(account.name())) {
                own.leaveOut("an account needs a name of its own, in letters, digits, - and _");
            } else if (!account.name().equals(Account.DEFAULT) && !hasLogin(own)) {
                own.leaveOut("it has no token, number or program of its own");
            } else if (section.name().equals("slack")
                    && !List.of("", "socket").contains(account.at("mode").use().word())) {
                (own.exists() ? own : section).leaveOut("Laneway connects to Slack only by Socket Mode");
            } else if (section.name().equals("signal")
                    && account.at("account").peek().isEmpty()) {
                (own.exists() ? own : section).leaveOut("Laneway needs the account's number");
            } else {
                accounts.add(account);
            }
        }
    }

    private void writeLogin(Account account, Target bot) {
        if (List.of("signal", "imessage").contains(account.channel())) {
            bot.putIfPresent("command", account.at("cliPath").text());
        } else {
            Source scope = hasToken(account.own()) ? account.own() : account.section();
            Optional<String> written = secrets.file(scope.at("tokenFile")).or(() -> secrets.of(tokenKey(scope)));
            bot.put("botToken", written.orElseGet(() -> variable(account, "BOT")));
        }
        if (account.channel().equals("slack")) {
            bot.put("appToken", secrets.of(account.at("appToken")).orElseGet(() -> variable(account, "APP")));
        } else if (account.channel().equals("signal")) {
            bot.putIfPresent("account", account.at("account").text());
        }
    }

    private String variable(Account account, String kind) {
        String name = account.channel() + "_" + kind + "_TOKEN"
                + (account.name().equals(Account.DEFAULT)
                        ? ""
                        : "_" + account.name().replace('-', '_'));
        return secrets.variable(name.toUpperCase(Locale.ROOT));
    }

    private static boolean hasLogin(Source scope) {
        // Signal's accounts share one program, and each of iMessage's has its own.
        return hasToken(scope)
                || scope.at("account").exists()
                || (scope.at("cliPath").exists() && !scope.name().equals("signal"));
    }

    private static boolean hasToken(Source scope) {
        return tokenKey(scope).exists() || scope.at("tokenFile").exists();
    }

    private static Source tokenKey(Source scope) {
        return Source.first(scope.at("botToken"), scope.at("token"));
    }

    /** OpenClaw's channels are plugins, which can be switched off as such. */
    private static boolean isPluginOff(Source root, Source section) {
        Source plugins = root.at("plugins");
        boolean isNotAllowed = !plugins.at("allow").elements().isEmpty()
                && !lists(plugins.at("allow"), section.name())
                && !section.at("enabled").exists();
        return plugins.at("enabled").isOff()
                || plugins.at("entries", section.name(), "enabled").isOff()
                || lists(plugins.at("deny"), section.name())
                || isNotAllowed;
    }

    private static boolean lists(Source list, String id) {
        return list.elements().stream().anyMatch(entry -> entry.word().equals(id));
    }
}

package dev.laneway.plugins.discord;

import dev.laneway.sdk.channel.BotChannel;
import dev.laneway.sdk.channel.ChatCommand;
import java.util.List;
import net.dv8tion.jda.api.interactions.InteractionContextType;
import net.dv8tion.jda.api.interactions.commands.OptionType;
import net.dv8tion.jda.api.interactions.commands.build.CommandData;
import net.dv8tion.jda.api.interactions.commands.build.Commands;
import net.dv8tion.jda.api.interactions.commands.build.SlashCommandData;
import net.dv8tion.jda.api.requests.Route;
import net.dv8tion.jda.api.utils.data.DataArray;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Offers the chat commands in Discord's own menu. */
final class SlashCommands {
    private static final Logger LOG = LoggerFactory.getLogger(SlashCommands.class);

    private SlashCommands() {}

    static void register(DiscordRest rest, String applicationId, List<ChatCommand> commands)
            throws InterruptedException {
        DataArray menu = DataArray.empty();
        for (ChatCommand command : BotChannel.menu(commands, CommandData.MAX_DESCRIPTION_LENGTH)) {
            SlashCommandData entry = Commands.slash(command.name(), command.description())
                    .setContexts(InteractionContextType.GUILD, InteractionContextType.BOT_DM);
            if (command.takesArguments()) {
                entry.addOption(OptionType.STRING, "text", "What follows the command");
            }
            menu.add(entry.toData());
        }
        try {
            rest.call(Route.Interactions.UPDATE_COMMANDS.compile(applicationId), menu.toString());
        } catch (RestException e) {
            LOG.warn("The slash commands were not updated; typed commands still work. {}", e.getMessage());
        }
    }
}

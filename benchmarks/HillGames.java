import java.lang.management.ManagementFactory;
import java.util.Random;
import com.sun.management.OperatingSystemMXBean;
import minesweeper.settings.GameSettings;
import minesweeper.settings.GameType;
import minesweeper.solver.bulk.BulkPlayer;
import minesweeper.solver.settings.SettingsFactory;

/** Has David Hill's solver play classic expert games, and prints its CPU seconds for them. */
public class HillGames {
    /** Enough for the virtual machine to have compiled the solver. */
    private static final int PRACTICE_GAMES = 1000;

    public static void main(String[] arguments) {
        var system = (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        play(PRACTICE_GAMES);
        long before = system.getProcessCpuTime();
        play(Integer.parseInt(arguments[0]));
        System.out.println("CPU seconds: " + (system.getProcessCpuTime() - before) / 1e9);
        System.exit(0);
    }

    private static void play(int games) {
        var settings = SettingsFactory.GetSettings(SettingsFactory.Setting.SMALL_ANALYSIS);
        settings.setSingleThread(true);
        var seeds = new Random(games);
        new BulkPlayer(seeds, games, GameType.STANDARD, GameSettings.EXPERT, settings, 1).run();
    }
}

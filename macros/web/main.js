import { mountCalculators } from "./calculator.js";
import { startControls } from "./controls.js";
import { startFrame } from "./frame/frame.js";
import { onPage, startNavigation } from "./navigation.js";
import { keepOffline } from "./offline/keeping.js";
import { startRolls } from "./rolls.js";
import { mountFollowing } from "./screens/following.js";
import { mountScreens } from "./screens/screen.js";
import { startSearch } from "./search/box.js";
import { startPreviews } from "./search/previews.js";
import { followBuilds, isServing } from "./serving.js";
import { mountTables } from "./tables.js";

// first.js looks for this once the page has loaded.
document.documentElement.dataset.started = "";
startNavigation();
startControls();
startRolls();
onPage(mountCalculators);
onPage(mountTables);
onPage(mountScreens);
onPage(mountFollowing);
startFrame();
startSearch();
startPreviews();
keepOffline();
if (isServing) followBuilds();

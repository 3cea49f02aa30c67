// The package declares a default export that its CommonJS entry lacks. esbuild bundles its ES module, which has it.

import commonJs from "morphdom-package";

declare const morphdom: typeof commonJs.default;
export default morphdom;

import { lockwoodFormat } from './lockwood-format.js';
import { swiftBuild, swiftTest } from './swift.js';
import { swiftFormat } from './swift-format.js';
import { swiftLint } from './swiftlint.js';
import { xcodeBuild, xcodeTest } from './xcodebuild.js';

export const IOS_TOOLS = [swiftFormat, lockwoodFormat, swiftLint, swiftBuild, swiftTest, xcodeBuild, xcodeTest];

export const manifest = (name, { dependency, tests = true } = {}) => `// swift-tools-version:5.9
import PackageDescription

let package = Package(
    name: "${name}",
    products: [.library(name: "${name}", targets: ["${name}"])],
    dependencies: [${dependency ? `.package(path: "../${dependency}")` : ''}],
    targets: [
        .target(name: "${name}", dependencies: [${dependency ? `"${dependency}"` : ''}])${tests ? `,\n        .testTarget(name: "${name}Tests", dependencies: ["${name}"]),` : ''}
    ]
)
`;

export const double = (body = 'cents * 2') => `public func double(_ cents: Int) -> Int {\n    ${body}\n}\n`;

const TYPES = { app: 'application', unit: 'bundle.unit-test', ui: 'bundle.ui-testing', framework: 'framework' };

/** The parts of a project file that the detector reads. `targets` is `{ name: 'app' | 'unit' | 'ui' | 'framework' }`. */
export function pbxproj(targets, { sdk = 'iphoneos', more = '' } = {}) {
  const native = Object.entries(targets).map(
    ([name, type], index) => `\t\tA${index} /* ${name} */ = {
\t\t\tisa = PBXNativeTarget;
\t\t\tname = ${name.includes(' ') ? `"${name}"` : name};
\t\t\tproductName = Other;
\t\t\tproductType = "com.apple.product-type.${TYPES[type]}";
\t\t};\n`,
  );
  return `// !$*UTF8*$!\n{\n\tobjects = {\n${native.join('')}\t\tB = { buildSettings = { SDKROOT = ${sdk}; }; };\n${more}\t};\n}\n`;
}

export const scheme = (...targets) =>
  `<Scheme>\n${targets.map((name) => `<BuildableReference BlueprintName = "${name}"/>\n`).join('')}</Scheme>\n`;

export const workspace = (...members) =>
  `<Workspace>\n${members.map((path) => `<FileRef location = "group:${path}"></FileRef>\n`).join('')}</Workspace>\n`;

export const XCODE_APP = {
  'My Shop.xcodeproj/project.pbxproj': pbxproj({ 'My Shop': 'app', ShopTests: 'unit', ShopUITests: 'ui' }),
  'My Shop.xcodeproj/project.xcworkspace/contents.xcworkspacedata': '<FileRef location = "self:"/>\n',
  'My Shop.xcodeproj/xcshareddata/xcschemes/Extension.xcscheme': scheme('Extension'),
  'My Shop.xcodeproj/xcshareddata/xcschemes/Shop Debug.xcscheme': scheme('My Shop', 'ShopTests', 'ShopUITests'),
  'My Shop.xcworkspace/contents.xcworkspacedata': workspace('My Shop.xcodeproj'),
  'Shop/Price.swift': double(),
  'ShopTests/PriceTests.swift': 'import XCTest\n',
};

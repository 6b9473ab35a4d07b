appId: app.sfumato.desktop
directories:
  buildResources: resources
icon: resources/icon.png
files:
  - out/{main,preload,renderer}/**
  - out/licences.json
  - resources/{icon.png,samples/**}
  - '!**/node_modules/wasm-vips/lib/vips-{heif,jxl,resvg}.wasm'
# Worker threads and native code cannot be loaded from inside the archive.
asarUnpack:
  - '**/node_modules/wasm-vips/**'
  - '**/node_modules/@napi-rs/**'
npmRebuild: false
electronLanguages: [en-US, en]
electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
  resetAdHocDarwinSignature: true
fileAssociations:
  - ext: sfumato
    name: Sfumato project
    mimeType: application/x-sfumato
    role: Editor
linux:
  target: [deb, AppImage]
  category: Science
  maintainer: The Sfumato developers
win:
  target: nsis
nsis:
  oneClick: false
  perMachine: true
  allowToChangeInstallationDirectory: true
mac:
  target: dmg
  category: public.app-category.productivity

#include "support.hpp"

#include "mote/images.hpp"
#include "mote/library.hpp"
#include "mote/texture_cache.hpp"

namespace mote::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// A back end whose textures are copies of the pixels that it was given.
class CachedTextures : public testing::Test {
public:
    CachedTextures() {
        cache.warn = [this](const std::string& message) { warnings.push_back(message); };
    }

    static const std::vector<std::uint8_t>& pixelsOf(const TextureInfo& info) {
        return static_cast<const Image*>(info.handle)->pixels;
    }

    static Texture embedded(Image image) { return {.image = std::make_shared<Image>(std::move(image))}; }

    std::vector<std::weak_ptr<const Image>> uploads;
    std::vector<std::string> warnings;
    TextureCache::Upload upload = [this](const Image& pixels, bool /*wantsMipmaps*/) {
        auto copy = std::make_shared<const Image>(pixels);
        uploads.emplace_back(copy);
        return copy;
    };
    TextureCache cache{upload};
};

TEST_F(CachedTextures, AnImageIsPremultipliedAndUploadedOnce) {
    const Texture texture = embedded(plainImage(2, 1, {255, 100, 0, 51}));
    const TextureInfo info = cache.find(texture);
    EXPECT_THAT(pixelsOf(info), ElementsAre(51, 20, 0, 51, 51, 20, 0, 51));
    EXPECT_EQ(info.size, (Vec2{2, 1}));
    EXPECT_EQ(cache.find(texture).handle, info.handle);
    EXPECT_EQ(uploads.size(), 1);
}

TEST_F(CachedTextures, TheDiscsAreUploadedOnceAndOnlyWhenAskedFor) {
    EXPECT_EQ(cache.find({}).handle, nullptr);
    EXPECT_THAT(uploads, IsEmpty());
    const void* discs = cache.atlas();
    cache.clear();
    EXPECT_EQ(cache.atlas(), discs);
    EXPECT_EQ(uploads.size(), 1);
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(CachedTextures, AHigherRevisionIsReadAgainAndABadOneKeepsTheLastGood) {
    const TemporaryFolder folder;
    Texture texture{toUtf8(folder.write("dot.png", encodePng(plainImage(1, 1, {1, 2, 3, 255}))))};
    EXPECT_THAT(pixelsOf(cache.find(texture)), ElementsAre(1, 2, 3, 255));
    folder.write("dot.png", encodePng(plainImage(1, 1, {4, 5, 6, 255})));
    EXPECT_THAT(pixelsOf(cache.find(texture)), ElementsAre(1, 2, 3, 255));
    texture.revision = 1;
    EXPECT_THAT(pixelsOf(cache.find(texture)), ElementsAre(4, 5, 6, 255));

    EXPECT_FALSE(uploads[0].expired()) << "a draw list may still name it";
    cache.releaseReplaced();
    EXPECT_TRUE(uploads[0].expired());

    folder.write("dot.png", "no image");
    texture.revision = 2;
    EXPECT_THAT(pixelsOf(cache.find(texture)), ElementsAre(4, 5, 6, 255));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("dot.png")));
}

TEST_F(CachedTextures, WhatCannotBeHadWarnsOnceAndHasNoHandle) {
    const int foreign = 0;
    for (const Texture& texture :
         {Texture{"nowhere.png"}, embedded({2, 2, {1, 2, 3, 4}}), Texture{.native = NativeTexture{&foreign}}}) {
        EXPECT_EQ(cache.find(texture).handle, nullptr);
        EXPECT_EQ(cache.find(texture).handle, nullptr);
    }
    EXPECT_THAT(warnings,
                ElementsAre(HasSubstr("nowhere.png"), HasSubstr("2 x 2"), HasSubstr("another graphics library")));
    EXPECT_THAT(uploads, IsEmpty());
}

TEST_F(CachedTextures, ANameMayBeReadThroughALibrary) {
    Library packed;
    packed.readFile = [](const std::filesystem::path&, std::size_t) { return encodePng(plainImage(3, 5)); };
    packed.decodeImage = decodeImage;
    EXPECT_EQ(TextureCache(upload, packed).find({"packed.png"}).size, (Vec2{3, 5}));
}

TEST_F(CachedTextures, ANativeTextureWinsOverTheNameWhereTheBackEndKnowsIt) {
    const int own = 0;
    const float foreign = 0;
    cache.describeNative = [](const NativeTexture& native) { return TextureInfo{native.as<int>()}; };
    cache.resolver = [](const Texture&) { return TextureCache::Resolved{embedded(plainImage(7, 1)).image}; };
    EXPECT_EQ(cache.find({.name = "a", .native = NativeTexture{&own}}).handle, &own);
    EXPECT_EQ(cache.find({.name = "a", .native = NativeTexture{&foreign}}).size, (Vec2{7, 1}));
}

TEST_F(CachedTextures, ADrawListStartsARunWhereTheTextureOrTheBlendChanges) {
    const Texture texture = embedded(plainImage(4, 2));
    auto root = make({Burst{1}});
    root.addChild(make({Burst{2}}, {}, "additive")).set(param::blend, Blend::additive);
    root.addChild(make({Burst{1}}, {}, "textured")).set(param::texture, texture);
    root.child("textured").addChild(make({Burst{1}})).set(param::blend, Blend::multiply);
    DrawList list{cache};
    list.build(root);

    using enum Blend::Factor;
    const auto isRun = [](std::size_t first, std::size_t count, const void* handle, Blend::Factor source) {
        return testing::FieldsAre(first, count, handle, BlendMode{source, oneMinusSrcAlpha, source, oneMinusSrcAlpha},
                                  Primitive::triangles, testing::_);
    };
    const void* handle = cache.find(texture).handle;
    EXPECT_THAT(std::vector(list.runs().begin(), list.runs().end()),
                ElementsAre(isRun(0, 18, nullptr, one), isRun(18, 6, handle, one), isRun(24, 6, handle, dstColor)));
    EXPECT_EQ(list.vertices()[6].color, (VertexColor{255, 255, 255, 0})) << "additive light hides nothing";
    EXPECT_EQ(list.vertices()[20].texCoords, (Vec2{4, 2}));
}

} // namespace
} // namespace mote::test

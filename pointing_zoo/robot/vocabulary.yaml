# Each thing's English label, then its other names. Japanese ones also match by their reading.
objects:
  apple: りんご, 林檎
  backpack: rucksack, リュック, リュックサック
  bag: handbag, かばん, 鞄, バッグ, 袋
  ball: sports ball, ボール
  banana: バナナ
  basket: かご, バスケット
  blanket: 毛布, ブランケット
  book: magazine, 本, 雑誌, 絵本
  bottle: juice bottle, water bottle, ボトル, ペットボトル, 瓶, 水筒
  bowl: 茶碗, お椀, ボウル
  box: cardboard box, cracker box, 箱, 段ボール
  can: energy drink can, 缶, 空き缶
  clock: 時計, 目覚まし
  computer mouse: mouse, マウス
  cup: mug, glass, tumbler, コップ, カップ, マグカップ, グラス, 湯呑み
  cushion: pillow, クッション, 枕
  fork: フォーク
  glasses: spectacles, 眼鏡, めがね
  hat: cap, 帽子
  kettle: teapot, やかん, ケトル, ポット
  key: 鍵
  keyboard: キーボード
  knife: ナイフ, 包丁
  lamp: ランプ, 電気スタンド
  laptop: computer, パソコン, ノートパソコン
  medicine: pills, 薬
  newspaper: 新聞
  notebook: ノート
  orange: みかん, オレンジ
  pan: pot, フライパン, 鍋
  pen: pencil, ペン, 鉛筆, ボールペン
  phone: cell phone, mobile phone, smartphone, スマホ, スマートフォン, 携帯, 電話
  plate: dish, 皿
  potted plant: plant, flowerpot, 植木鉢, 植物, 観葉植物
  remote control: remote, リモコン
  scissors: はさみ, 鋏
  shoe: slipper, 靴, スリッパ
  snack: chips bag, chips, crisps, 菓子, スナック, ポテトチップス
  soap: hand soap, 石鹸, ハンドソープ
  sponge: スポンジ
  spoon: スプーン
  suitcase: luggage, スーツケース
  teddy bear: stuffed toy, stuffed animal, doll, teddy, ぬいぐるみ, 人形, テディベア
  tissue box: tissue, ティッシュ
  toothbrush: 歯ブラシ
  towel: タオル
  toy: car toy, おもちゃ, 玩具
  trash can: bin, dustbin, ごみ箱, ゴミ箱
  umbrella: 傘
  vase: 花瓶
  wallet: purse, 財布
furniture:
  bed: ベッド
  cabinet: cupboard, 戸棚, 食器棚
  chair: stool, 椅子
  door: ドア, 扉
  microwave: 電子レンジ
  picture: painting, poster, 絵, ポスター
  refrigerator: fridge, 冷蔵庫
  shelf: shelves, bookshelf, 棚, 本棚
  sink: 流し, シンク
  sofa: couch, ソファ, ソファー
  table: desk, 机, テーブル
  television: tv, monitor, テレビ, モニター
rooms:
  bathroom: bath, 風呂, 風呂場, 浴室, 洗面所
  bedroom: 寝室, ベッドルーム
  dining: dining room, ダイニング, 食堂
  entrance: hall, hallway, 玄関, 廊下
  kitchen: 台所, キッチン
  living: living room, lounge, リビング, 居間
  workspace: study, office, 書斎, 仕事部屋

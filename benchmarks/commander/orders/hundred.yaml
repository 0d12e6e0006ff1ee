rules: orders
name: A hundred a side
table: {width: 270, depth: 54}
sides:
  - name: Red
    characters: [hero, lord, hero, lord, hero, lord, hero, lord, hero]
    units: [
      light horse, light horse, light horse, light horse, light horse, archers, archers,
      archers, archers, archers, archers, archers, archers, spearmen, spearmen, spearmen,
      spearmen, spearmen, spearmen, spearmen, spearmen, spearmen, spearmen, spearmen, spearmen,
      heavy foot, heavy foot, heavy foot, heavy foot, heavy foot, heavy foot, heavy foot,
      heavy foot, levy, levy, levy, levy, levy, levy, levy, levy, levy, levy, levy, levy,
      knights, knights, knights, knights, knights, light horse, light horse, light horse,
      light horse, light horse, archers, archers, archers, archers, archers, archers, archers,
      archers, spearmen, spearmen, spearmen, spearmen, spearmen, spearmen, spearmen, spearmen,
      spearmen, spearmen, spearmen, spearmen, heavy foot, heavy foot, heavy foot, heavy foot,
      heavy foot, heavy foot, heavy foot, heavy foot, levy, levy, levy, levy, levy, levy, levy,
      levy, levy, levy, levy, levy, knights, knights, knights, knights, knights]
  - name: Blue
    characters: [hero, lord, hero, lord, hero, lord, hero, lord, hero]
    units: [
      light horse, light horse, light horse, light horse, light horse, archers, archers,
      archers, archers, archers, archers, archers, archers, spearmen, spearmen, spearmen,
      spearmen, spearmen, spearmen, spearmen, spearmen, spearmen, spearmen, spearmen, spearmen,
      heavy foot, heavy foot, heavy foot, heavy foot, heavy foot, heavy foot, heavy foot,
      heavy foot, levy, levy, levy, levy, levy, levy, levy, levy, levy, levy, levy, levy,
      knights, knights, knights, knights, knights, light horse, light horse, light horse,
      light horse, light horse, archers, archers, archers, archers, archers, archers, archers,
      archers, spearmen, spearmen, spearmen, spearmen, spearmen, spearmen, spearmen, spearmen,
      spearmen, spearmen, spearmen, spearmen, heavy foot, heavy foot, heavy foot, heavy foot,
      heavy foot, heavy foot, heavy foot, heavy foot, levy, levy, levy, levy, levy, levy, levy,
      levy, levy, levy, levy, levy, knights, knights, knights, knights, knights]
